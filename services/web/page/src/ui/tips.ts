import type { Figure } from "../../../sdk/src/index.js";
import { distance } from "../attention.js";
import { ifAllowed } from "../device.js";
import { type Page, touchScreen } from "../page.js";
import { fromTown, named } from "../words/town.js";
import { phrase, t, type Words } from "../words/words.js";
import { byId, fill } from "./dom.js";

const TIPS_KEY = "plaza.tips";
const SHOWN_MS = 6_000;
const GAP_MS = 2_000;
/** In tiles. */
const NEAR = 5;

/** What a newcomer needs to know, each thing once on a device, at a moment when it is of use. */
export class Tips {
  readonly #element = byId("tip");
  /** Whatever has something more pressing to say. */
  readonly #notices = ["toast", "missed", "queue", "notice", "whereabouts", "doorway"].map(byId);
  readonly #known: Set<string>;
  #showing: string | undefined;
  #nextAt = 0;
  #walked = false;

  constructor(private readonly page: Page) {
    this.#known = new Set(ifAllowed(() => page.storage.getItem(TIPS_KEY))?.split(" "));
  }

  update([you, ...others]: readonly Figure[], now: number): void {
    if (!you) return;
    const { plaza, sheet } = this.page;
    this.#walked ||= you.moving;
    if (you.running) this.#learn("run");
    if (sheet.name?.startsWith("talk ")) this.#learn("talk");
    if (plaza.hidden.length > 0) this.#learn("hide");
    if (you.speech) this.#learn("lines");

    const away = plaza.status !== "live" && plaza.status !== "quiet";
    const busy = away || sheet.name !== undefined || this.#notices.some((notice) => notice.firstChild);
    if (this.#showing && (busy || now >= this.#nextAt)) {
      // One that was cut short comes again.
      if (!busy) this.#learn(this.#showing);
      this.#showing = undefined;
      this.#element.replaceChildren();
      this.#nextAt = now + GAP_MS;
    }
    if (busy || now < this.#nextAt) return;
    const due = Object.entries(this.#due(you, others)).find(([name, words]) => words && !this.#known.has(name));
    this.#nextAt = now + (due ? SHOWN_MS : GAP_MS);
    this.#showing = due?.[0];
    if (due) fill(this.#element, [due[1]]);
  }

  /** The most needed first. */
  #due(you: Figure, others: Figure[]): Record<string, Words | false | undefined> {
    const { town, mode, mutedUntil } = this.page.plaza;
    const touch = touchScreen.matches;
    const near = (kind: Figure["kind"]): Figure | undefined =>
      others.find((other) => other.kind === kind && distance(you, other) <= NEAR);
    const person = near("townsperson");
    return {
      hide: near("collector") && t(touch ? "tipHideTouch" : "tipHideKeys"),
      run: this.#walked && t(touch ? "tipRunTouch" : "tipRunKeys"),
      talk: person && phrase(touch ? "tipTalkTouch" : "tipTalkKeys", { name: named(town, person) }),
      lines: mode.chat && !mutedUntil && near("collector") && this.#linesTip(),
    };
  }

  #linesTip(): Words | undefined {
    const { town, lineBook } = this.page.plaza;
    return lineBook[0] && phrase("tipLines", { branch: fromTown(town, lineBook[0].name) });
  }

  #learn(name: string): void {
    if (this.#known.has(name)) return;
    this.#known.add(name);
    ifAllowed(() => this.page.storage.setItem(TIPS_KEY, [...this.#known].join(" ")));
  }
}
