import type { Line } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { fromTown, label } from "../words/town.js";
import { numeral, plain, t } from "../words/words.js";
import { button, byId, byKey, el, fill, fitted, labelled } from "./dom.js";
import { sendEmote, sendLine } from "./sending.js";
import { shieldLastTap } from "./shield.js";

/**
 * The line book's branches and the emotes. The branches are always in view, so any line is two taps away. On a small
 * screen the emotes wait in a tray.
 */
export class Dock {
  readonly #branches = byId("branches");
  readonly #emotes = byId("emotes");
  readonly #tray = byId("tray");
  #built = "";

  constructor(private readonly page: Page) {
    for (const name of ["lines", "status", "muted"] as const) page.plaza.on(name, () => this.#refresh());
    this.#tray.addEventListener("click", () => {
      page.sheet.close();
      this.#openTray(this.#tray.ariaExpanded !== "true");
    });
    addEventListener("click", ({ target }) => this.#tray.contains(target as Node) || this.closeTray());
    this.#refresh();
  }

  closeTray(): void {
    if (this.#tray.ariaExpanded !== "true") return;
    if (this.#emotes.contains(document.activeElement)) this.#tray.focus();
    this.#openTray(false);
    shieldLastTap();
  }

  rebuild(): void {
    this.#built = "";
    this.#refresh();
  }

  openBook(): void {
    const tabs = [...this.#branches.querySelectorAll("button")];
    tabs[(tabs.findIndex((tab) => tab.ariaExpanded === "true") + 1) % tabs.length]?.click();
    byId("sheet").querySelector<HTMLElement>("[data-kind=book] .choice")?.focus();
  }

  emote(index: number): void {
    const { plaza } = this.page;
    if (plaza.mode.emotes && index < plaza.town.emotes.length) void sendEmote(plaza, plaza.town.emotes[index]);
  }

  #openTray(open: boolean): void {
    this.#tray.ariaExpanded = String(open);
    byId("game").classList.toggle("tray-open", open);
  }

  #refresh(): void {
    const { plaza, art, sheet } = this.page;
    const book = plaza.lineBook;
    const emotes = plaza.mode.emotes ? plaza.town.emotes : [];
    const disabled = plaza.mutedUntil !== undefined;
    const off = plaza.mode.plaza === "live" && this.page.whatIsOff();
    const built = JSON.stringify([book, emotes, disabled, off]);
    if (built === this.#built) return;
    this.#built = built;
    if (sheet.name?.startsWith("book ")) sheet.close();

    const tabs = book.map(({ name }) => {
      const tab = el("button", { className: "button" }, fromTown(plaza.town, name));
      sheet.toggledBy(tab, () => this.#openBranch(name, tab));
      return tab;
    });
    const faces = emotes.map((name, index) => {
      const pick = (event: MouseEvent): void => {
        this.emote(index);
        if (!byKey(event)) byId("world").focus();
      };
      const words = plain(label(plaza.town, "emotes", name));
      const face = labelled(words, button("button square", pick, fitted(art.icon(`emote_${name}`), 32)));
      if (index < 9)
        Object.assign(face, { ariaKeyShortcuts: `${index + 1}`, title: `${face.title} (${numeral(index + 1)})` });
      return face;
    });
    for (const control of [...tabs, ...faces]) control.disabled = disabled;
    this.#branches.replaceChildren(...tabs);
    this.#emotes.replaceChildren(...faces);
    fill(this.#tray, [faces.length > 0 && fitted(art.icon(`emote_${emotes[0]}`), 32)]);
    Object.assign(this.#tray, { disabled, hidden: tabs.length === 0 || faces.length === 0 });
    fill(byId("off"), [off && t(off)]);
    byId("dock").classList.toggle("with-book", tabs.length > 0);
    byId("dock").hidden = !off && tabs.length + faces.length === 0;
  }

  #openBranch(name: string, opener: HTMLElement): void {
    const { plaza, sheet } = this.page;
    const say = (line: Line): void => {
      sheet.close();
      void sendLine(plaza, line);
    };
    const lines = plaza.lineBook.find((branch) => branch.name === name)?.lines ?? [];
    const choices = lines.map((line) =>
      button(line.unlock ? "choice earned" : "choice", () => say(line), fromTown(plaza.town, line.text)),
    );
    sheet.open({
      name: `book ${name}`,
      title: fromTown(plaza.town, name),
      opener,
      body: [el("div", { className: "choices" }, ...choices)],
    });
  }
}
