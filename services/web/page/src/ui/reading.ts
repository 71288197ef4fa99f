import type { Home, Plaza, Resident } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import type { Readable } from "../readables.js";
import { whenInTown } from "../words/time.js";
import { fromTown, label } from "../words/town.js";
import { listOf, phrase, plain, type Words } from "../words/words.js";
import { el } from "./dom.js";
import { announce } from "./notices.js";

const namesAt = (plaza: Plaza, home: Home): Words =>
  listOf(plaza.residents(home).map(({ handle }) => fromTown(plaza.town, handle)));

const titleOf = (plaza: Plaza, thing: Readable): Words =>
  "lines" in thing ? label(plaza.town, "places", thing.name) : phrase("doorOf", { names: namesAt(plaza, thing) });

export const labelOf = (plaza: Plaza, thing: Readable): Words =>
  "lines" in thing
    ? phrase("read", { sign: titleOf(plaza, thing) })
    : phrase("knock", { names: namesAt(plaza, thing) });

function whereIs({ handle, home, until }: Resident, plaza: Plaza): Words {
  const name = fromTown(plaza.town, handle);
  if (!home) return phrase("isOut", { name });
  const when = until && whenInTown(until, plaza.time, plaza.zone);
  if (!when) return phrase("isIn", { name });
  const { day, time } = when;
  return day ? phrase("outOn", { name, day, time }) : phrase("outAt", { name, time });
}

function textOf(plaza: Plaza, thing: Readable): Words[] {
  if ("lines" in thing) return plaza.read(thing).map(({ text }) => fromTown(plaza.town, text));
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
    this.#open = { thing, text: plain(text) };
    const words = el("div", { className: "words", tabIndex: 0 }, ...text.map((line) => el("p", {}, line)));
    sheet.open({ name: "reading", title: titleOf(plaza, thing), body: [words] });
    announce(text.map((line) => [line, " "]));
  }

  update(): void {
    const { plaza, sheet } = this.page;
    if (sheet.name !== "reading" || !this.#open) return;
    if (plain(textOf(plaza, this.#open.thing)) !== this.#open.text) this.open(this.#open.thing);
  }
}
