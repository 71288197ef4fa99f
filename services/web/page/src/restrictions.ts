import type { Login, ProfileStorage, Signals } from "../../sdk/src/index.js";
import { readSignals, strictest } from "../../sdk/src/mode.js";
import { readClaims } from "../../sdk/src/token.js";
import type { PageLogin } from "./options.js";

export const SIGNALS_KEY = "plaza.signals";

type Remembered = Signals & { unsure?: boolean | undefined };

/** The signals that this device was last given. No link, reload or further tab sheds them. */
export class Restrictions {
  /** False once storage has failed, after which another tab would know nothing. */
  lasting = true;
  #remembered: Remembered = {};
  #token: Login["token"];
  /** What this tab was told outright. */
  #stated: Signals = {};
  #given: Signals = {};
  /** There is a token whose signals can be read, and they stand in for the remembered ones. */
  #signed = false;
  #learnt = { signals: "", accepted: false };

  constructor(private readonly storage: ProfileStorage) {}

  /** What the SDK should be told. */
  get login(): Login {
    return { ...this.#given, token: this.#token };
  }

  /** Whether chat is off only to be safe, with nobody having asked for that. */
  get guessing(): boolean {
    const { underage, communication_restricted } = this.#signed ? this.#stated : this.#remembered;
    return this.#given.underage === true && !underage && !communication_restricted;
  }

  /** Takes in what an address or a host says. */
  give(login: PageLogin): void {
    const { token } = login;
    const stated = (this.#stated = readSignals(login));
    const plain = stated.age !== undefined || stated.underage !== undefined;
    this.#token = token;
    this.#learnt = { signals: "", accepted: false };
    this.#signed = typeof token === "function" || readClaims(token) !== undefined;
    this.#load();
    this.#save({ ...this.#remembered, ...stated, unsure: login.unsure || (!plain && this.#remembered.unsure) });

    // A device that can't remember may well have been told something before.
    const blind = !this.lasting && Object.keys(stated).length === 0;
    this.#given = this.#signed
      ? strictest(stated, { underage: login.unsure === true })
      : strictest(this.#effective, { underage: blind });
  }

  /** Keeps what a token says. It restricts at once, and lifts only when `accepted`, since anyone can make one up. */
  learn(signals: Signals, accepted: boolean): void {
    // A mere reconnect is no news, and must not undo what another tab has been given since.
    const text = JSON.stringify(signals);
    if (!this.#signed || (text === this.#learnt.signals && (this.#learnt.accepted || !accepted))) return;
    this.#learnt = { signals: text, accepted };
    this.#load();
    this.#save(accepted ? signals : { ...this.#remembered, ...strictest(this.#remembered, signals) });
  }

  /** Takes up what another tab was given, if that is stricter. True if `login` has changed. */
  catchUp(): boolean {
    if (this.#token) return false;
    this.#load();
    const before = JSON.stringify(this.#given);
    this.#given = strictest(this.#given, { ...this.#effective, ...this.#stated });
    return JSON.stringify(this.#given) !== before;
  }

  get #effective(): Signals {
    return strictest(this.#remembered, { underage: this.#remembered.unsure === true });
  }

  #load(): void {
    if (!this.lasting) return;
    let text: string | null = null;
    try {
      text = this.storage.getItem(SIGNALS_KEY);
      const fields = JSON.parse(text ?? "{}") as Remembered;
      this.#remembered = { ...readSignals(fields), unsure: fields.unsure };
    } catch {
      if (text === null) this.lasting = false;
      else this.#remembered = { unsure: true };
    }
  }

  #save(remembered: Remembered): void {
    this.#remembered = { ...strictest(remembered), unsure: remembered.unsure || undefined };
    try {
      if (this.lasting) this.storage.setItem(SIGNALS_KEY, JSON.stringify(this.#remembered));
    } catch {
      this.lasting = false;
    }
  }
}
