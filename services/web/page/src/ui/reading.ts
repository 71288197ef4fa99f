import type { Plaza, Resident } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import type { Readable } from "../readables.js";
import { el, titled } from "./dom.js";
import { announce } from "./notices.js";
import { whenInTown } from "./time.js";

function titleOf(plaza: Plaza, thing: Readable): string {
  if ("lines" in thing) return titled(thing.name);
  return `${plaza
    .residents(thing)
    .map(({ handle }) => handle)
    .join(" and ")}'s door`;
}

export const labelOf = (plaza: Plaza, thing: Readable): string =>
  `${"lines" in thing ? "Read:" : "Knock at"} ${titleOf(plaza, thing)}`;

function whereIs({ handle, home, until }: Resident, { time, zone }: Plaza): string {
  if (!home) return `${handle} is out and about.`;
  const when = until && whenInTown(until, time, zone);
  return when ? `${handle} is in, and will be out ${when}.` : `${handle} is in.`;
}

function textOf(plaza: Plaza, thing: Readable): string[] {
  if ("lines" in thing) return plaza.read(thing).map(({ text }) => text);
  return plaza.residents(thing).map((resident) => whereIs(resident, plaza));
}

/** The panel for a sign or a private door. While it is open it follows what there is to read. */
export class Reading {
  #open: { thing: Readable; text: string } | undefined;

  constructor(private readonly page: Page) {}

  open(thing: Readable): void {
    const { plaza, sheet } = this.page;
    const text = textOf(plaza, thing);
    if (text.length === 0) return sheet.close();
    this.#open = { thing, text: text.join(" ") };
    const words = el("div", { className: "words", tabIndex: 0 }, ...text.map((line) => el("p", { dir: "auto" }, line)));
    sheet.open({ name: "reading", title: titleOf(plaza, thing), body: [words] });
    announce(this.#open.text);
  }

  update(): void {
    const { plaza, sheet } = this.page;
    if (sheet.name !== "reading" || !this.#open) return;
    if (textOf(plaza, this.#open.thing).join(" ") !== this.#open.text) this.open(this.#open.thing);
  }
}
