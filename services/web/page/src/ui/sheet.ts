import { t, type Words } from "../words/words.js";
import { button, byId, byKey, el, labelled } from "./dom.js";
import { shieldLastTap } from "./shield.js";

export interface SheetContent {
  /** What it is about, such as `settings` or `talk moss`. The first word picks its style. */
  name: string;
  title: Words;
  body: (Node | false | undefined)[];
  /** The control that opened it, which is marked while it is open. */
  opener?: HTMLElement;
}

/** The one panel that lies over the town. The town goes on behind it, and a tap or a step closes it. */
export class Sheet {
  name: string | undefined;
  /** How much of the town's foot it covers while you are with someone, in CSS pixels. */
  covers = 0;
  readonly #element = byId("sheet");
  #opener: HTMLElement | undefined;

  open({ name, title, body, opener }: SheetContent): void {
    this.#mark(opener);
    this.name = name;
    this.#element.dataset.kind = name.split(" ")[0];
    this.#element.hidden = false;
    const close = labelled(
      t("close"),
      button("close", (event) => this.close(byKey(event)), "✕"),
    );
    const content = el("div", { className: "content" }, ...body);
    this.#element.replaceChildren(el("h2", { id: "sheet-title" }, title), content, close);
    // It only grows while it is open, so the camera does not bob from line to line.
    this.covers = opener ? 0 : Math.max(this.covers, this.#element.offsetHeight);
    this.settle();
  }

  /** New buttons have come. None takes the focus or lies bare under the finger, so a repeated press lands on none. */
  settle(): void {
    this.#element.focus();
    shieldLastTap();
  }

  /** The focus goes to the town, so that the keys walk again, or `back` to the opener. */
  close(back = false): void {
    if (!this.name) return;
    ((back && this.#opener) || byId("world")).focus();
    this.#mark(undefined);
    this.name = undefined;
    this.covers = 0;
    this.#element.hidden = true;
    this.#element.replaceChildren();
    shieldLastTap();
  }

  /** Makes a control open and shut a sheet. */
  toggledBy(opener: HTMLElement, open: () => void): void {
    opener.ariaExpanded = "false";
    opener.addEventListener("click", (event) => (this.#opener === opener ? this.close(byKey(event)) : open()));
  }

  #mark(opener: HTMLElement | undefined): void {
    if (this.#opener) this.#opener.ariaExpanded = "false";
    if (opener) opener.ariaExpanded = "true";
    this.#opener = opener;
  }
}
