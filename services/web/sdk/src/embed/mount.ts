import { globals } from "../platform.js";
import type { Status } from "../types.js";
import { type Container, PageFrame } from "./frame.js";
import { answers, hostLogin } from "./host.js";
import { checked, type HostMethods, type Layout, type PageMethods, type Standing } from "./messages.js";
import { LOGIN_RULES, MOUNT_RULES, type MountLogin, type MountOptions } from "./options.js";
import { Rpc } from "./rpc.js";
import { Shelf } from "./shelf.js";
import { window } from "./window.js";

/** How long the page gets to give up its seat before its frame is removed. */
const CLOSE_WITHIN_MS = 1_000;

type Bridge = Rpc<Omit<HostMethods, "open">, PageMethods>;

/** Puts the town in an element, which it fills. It throws a `RangeError` for an option that is unknown or wrong. */
export function mountPlaza(element: Container | null, options: MountOptions & { server: string }): MountedPlaza {
  if (typeof element?.append !== "function") throw new TypeError("mountPlaza needs an element to put the town in.");
  if (window.origin === "null") throw new TypeError("mountPlaza needs a page with an origin. Serve yours over HTTP.");
  const sound = checked<MountOptions>(options, MOUNT_RULES);
  if (!sound.server) throw new RangeError('The option "server" is needed: the address of your plaza.');
  return new MountedPlaza(element, sound.server, sound);
}

/** The town in a host's page. A call that is made before the town is there waits for it. */
export class MountedPlaza {
  readonly #frame: PageFrame;
  readonly #shelf: Shelf | undefined;
  #bridge: Bridge | undefined;
  /** What was asked before the page started. */
  #early: (() => void)[] = [];
  #login: MountLogin;
  #status: Status = "connecting";
  #standing: Standing = {};
  #paused = false;
  #closed = false;

  constructor(
    element: Container,
    server: string,
    private readonly options: MountOptions,
  ) {
    this.#login = options;
    this.#shelf = options.storage && new Shelf(options.storage);
    this.#frame = new PageFrame(element, server, {
      started: () => this.#started(),
      message: (data) => this.#bridge?.receive(data),
      failed: (attempts) => {
        if (attempts > 1) return;
        const causes = `Either it is down, or its --frame-ancestors leaves out ${window.origin}.`;
        this.#fault(new Error(`The plaza at ${server} did not start in its frame. ${causes} Trying again.`));
        this.#hear("connecting", { reason: "unreachable" });
      },
    });
    window.addEventListener("storage", this.#passOn);
  }

  get status(): Status {
    return this.#status;
  }

  /** What went with the latest status. */
  get standing(): Readonly<Standing> {
    return this.#standing;
  }

  /**
   * Takes the shortest path to a tile of the plaza, or of the interior `map`, through any doors on the way. Resolves to
   * false if it could only get near, or if something else took over.
   */
  async walkTo(x: number, y: number, { run = false, map }: { run?: boolean; map?: string } = {}): Promise<boolean> {
    return (await this.#ask((page) => page.call("walkTo", { x, y, run, map }))) ?? false;
  }

  /** Goes in at the door that the collector stands on. False if there is none. */
  async goInside(): Promise<boolean> {
    return (await this.#ask((page) => page.call("goInside"))) ?? false;
  }

  /** Comes back from inside, or after the visit has ended. */
  rejoin(): void {
    this.#tell((page) => page.call("rejoin"));
  }

  /** Stops walking, drawing and taking input. The collector stays in the room. */
  pause(): void {
    this.#paused = true;
    if (this.#bridge) this.#tell((page) => page.call("pause"));
  }

  resume(): void {
    this.#paused = false;
    if (this.#bridge) this.#tell((page) => page.call("resume"));
  }

  /** Replaces the token and all four signals at once, as when another player signs in. */
  changeLogin(login: MountLogin): void {
    const sound = (this.#login = checked(login, LOGIN_RULES));
    if (this.#bridge) this.#tell((page) => page.call("changeLogin", hostLogin(sound)));
  }

  /** Tells the town your game's level, which may open a line. */
  reachLevel(level: number): void {
    this.#tell((page) => page.call("reachLevel", { level }));
  }

  /** The town's map, doors, objects and lists. It rejects if the town is closed first. */
  async layout(): Promise<Layout> {
    const layout = await this.#ask((page) => page.call("layout"));
    if (!layout) throw new Error("The town was closed.");
    return layout;
  }

  /** Gives the town the keyboard. */
  focus(): void {
    this.#frame.focus();
  }

  /** Gives up the seat and removes the frame. */
  close(): void {
    if (this.#closed) return;
    const bridge = this.#bridge;
    const remove = (): void => {
      this.#frame.remove();
      bridge?.close("The town was closed.");
    };
    this.#closed = true;
    window.removeEventListener("storage", this.#passOn);
    this.#frame.hide();
    globals.setTimeout(remove, CLOSE_WITHIN_MS);
    if (bridge) bridge.call("close").then(remove, remove);
    else remove();
    for (const go of this.#early.splice(0)) go();
    this.#hear("ended", { reason: "closed" });
  }

  #started(): void {
    if (this.#closed) return this.#frame.remove();
    const handlers = answers(this.options, {
      login: () => this.#login,
      shelf: this.#shelf,
      status: (status, standing) => this.#closed || this.#hear(status, standing),
      steppedOut: () => this.focus(),
      fault: this.#fault,
    });
    this.#bridge?.close("The town's frame was reloaded.");
    this.#bridge = new Rpc((message) => this.#frame.post(message), handlers);
    if (this.#paused) this.pause();
    for (const go of this.#early.splice(0)) go();
    if (window.document.activeElement === window.document.body) this.focus();
  }

  #hear(status: Status, standing: Standing): void {
    this.#status = status;
    this.#standing = standing;
    this.options.onStatus?.(status, standing);
  }

  /** Undefined if the town is closed first. */
  async #ask<T>(call: (page: Bridge) => Promise<T>): Promise<T | undefined> {
    if (!this.#bridge && !this.#closed) await new Promise<void>((go) => this.#early.push(go));
    if (!this.#bridge || this.#closed) return undefined;
    return call(this.#bridge).catch((error: unknown) => (this.#closed ? undefined : Promise.reject(error)));
  }

  #tell(call: (page: Bridge) => Promise<void>): void {
    this.#ask(call).catch(this.#fault);
  }

  readonly #fault = (error: unknown): void => (this.options.onError ?? window.console.error)(error);

  /** Another tab of the game may have hidden someone, or been given a stricter signal. */
  readonly #passOn = ({ key }: { key: string | null }): void => {
    this.#shelf?.read(key).then((value) => {
      if (key !== null && value !== undefined) this.#bridge?.notify("stored", { key, value });
    }, this.#fault);
  };
}
