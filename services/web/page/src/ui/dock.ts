import type { Page } from "../page.js";
import { button, byId, byKey, el, fitted, labelled, titled } from "./dom.js";
import { MUTED, toast } from "./notices.js";

/** The line book's branches and the emotes. The branches are always in view, so any line is two taps away. */
export class Dock {
  readonly #branches = byId("branches");
  readonly #emotes = byId("emotes");
  #built = "";
  /** What was picked a moment too soon, and goes as soon as it may. */
  #waiting: { say?: number | undefined; emote?: string | undefined } = {};

  constructor(private readonly page: Page) {
    page.plaza.on("lines", () => this.#refresh());
    for (const name of ["status", "muted"] as const) {
      page.plaza.on(name, () => {
        this.#waiting = {};
        this.#refresh();
      });
    }
    this.#refresh();
  }

  rebuild(): void {
    this.#built = "";
    this.#refresh();
  }

  openBook(): void {
    const tabs = [...this.#branches.querySelectorAll("button")];
    tabs[(tabs.findIndex((tab) => tab.ariaExpanded === "true") + 1) % tabs.length]?.click();
  }

  emote(index: number): void {
    if (this.page.plaza.mutedUntil) toast(MUTED);
    else if (this.page.plaza.status === "live") this.#waiting.emote = this.page.plaza.town.emotes[index];
  }

  update(): void {
    const { plaza } = this.page;
    const { say, emote } = this.#waiting;
    if (say !== undefined && plaza.cooldown("say") === 0) {
      this.#waiting.say = undefined;
      plaza.say(say);
    }
    if (emote !== undefined && plaza.cooldown("emote") === 0) {
      this.#waiting.emote = undefined;
      plaza.emote(emote);
    }
  }

  #refresh(): void {
    const { plaza, art, sheet } = this.page;
    const book = plaza.lineBook;
    const emotes = plaza.mode.emotes ? plaza.town.emotes : [];
    const disabled = plaza.mutedUntil !== undefined;
    const built = JSON.stringify([book, emotes, disabled]);
    if (built === this.#built) return;
    this.#built = built;
    if (sheet.name?.startsWith("book ")) sheet.close();

    const tabs = book.map(({ name }) => {
      const tab = el("button", { className: "button", dir: "auto" }, name);
      sheet.toggledBy(tab, () => this.#openBranch(name, tab));
      return tab;
    });
    const faces = emotes.map((name, index) => {
      const pick = (event: MouseEvent): void => {
        this.emote(index);
        if (!byKey(event)) byId("world").focus();
      };
      const face = labelled(titled(name), button("button square", pick, fitted(art.icon(`emote_${name}`), 32)));
      if (index < 9) Object.assign(face, { ariaKeyShortcuts: `${index + 1}`, title: `${face.title} (${index + 1})` });
      return face;
    });
    for (const control of [...tabs, ...faces]) control.disabled = disabled;
    this.#branches.replaceChildren(...tabs);
    this.#emotes.replaceChildren(...faces);
    byId("dock").hidden = tabs.length + faces.length === 0;
  }

  #openBranch(name: string, opener: HTMLElement): void {
    const { plaza, sheet } = this.page;
    const say = (id: number): void => {
      sheet.close();
      if (plaza.status === "live") this.#waiting.say = id;
      else toast("Nobody can hear you until the plaza is back.");
    };
    const lines = plaza.lineBook.find((branch) => branch.name === name)?.lines ?? [];
    const choices = lines.map(({ id, text, unlock }) =>
      el("button", { className: unlock ? "choice earned" : "choice", dir: "auto", onclick: () => say(id) }, text),
    );
    sheet.open({ name: `book ${name}`, title: name, opener, body: [el("div", { className: "choices" }, ...choices)] });
  }
}
