import type { Who } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { numeral, t, type Words } from "../words/words.js";
import { openCollector } from "./collector.js";
import { button, byId, el, fill, labelled } from "./dom.js";
import { shieldLastTap } from "./shield.js";

const KEPT_MAX = 30;
const SHOWN_MS = 15_000;

export interface Deed {
  who: Who;
  words: Words;
  /** In tiles, when it happened. A card that is shown to you comes before any line, at -1. */
  away: number;
}

const nearestFirst = (deeds: Deed[]): Deed[] => [...deeds].reverse().sort((a, b) => a.away - b.away);

/** What was said near you, or shown to you, behind a panel. It is told when the panel closes. */
export class Missed {
  readonly #element = byId("missed");
  #deeds: Deed[] = [];
  /** Set while the notice is up. */
  #until: number | undefined;

  constructor(private readonly page: Page) {}

  add(deed: Deed): void {
    const kept = nearestFirst([...this.#deeds, deed]).slice(0, KEPT_MAX);
    this.#deeds = [...this.#deeds, deed].filter((each) => kept.includes(each));
  }

  update(now: number): void {
    if (this.#deeds.length === 0) return;
    if (this.page.sheet.name) return this.#lower();
    if (this.#until === undefined) return this.#raise(now);
    if (now > this.#until && !this.#element.contains(document.activeElement)) this.#clear();
  }

  #raise(now: number): void {
    const { plaza, passersBy } = this.page;
    const wanted = ({ who }: Deed): boolean => passersBy.has(who.id) && plaza.hidden.every(({ id }) => id !== who.id);
    this.#deeds = this.#deeds.filter(wanted);
    const [first, ...more] = nearestFirst(this.#deeds);
    if (!first) return;
    this.#until = now + SHOWN_MS;
    const heading = el("span", { className: "heading" }, t("missed"), more.length > 0 && ` +${numeral(more.length)}`);
    const putAway = (): void => {
      this.#clear();
      shieldLastTap();
      byId("world").focus();
    };
    fill(this.#element, [
      button("latest", () => this.#open(), heading, el("span", {}, first.words)),
      labelled(t("close"), button("dismiss", putAway, "✕")),
    ]);
  }

  #open(): void {
    const choices = this.#deeds.map(({ who, words }) => button("choice", () => openCollector(this.page, who), words));
    this.#clear();
    this.page.sheet.open({
      name: "missed",
      title: t("missed"),
      body: [el("div", { className: "choices" }, ...choices)],
    });
  }

  #lower(): void {
    if (this.#until !== undefined) this.#element.replaceChildren();
    this.#until = undefined;
  }

  #clear(): void {
    this.#lower();
    this.#deeds = [];
  }
}
