// What the views are made of. Strings only ever become text nodes.

import { el } from "../../page/src/ui/dom.js";
import { titled } from "../../page/src/words/titled.js";
import type { Api, Collector, Overview, Report, Sanction } from "./api.js";
import { date, faultOf, runsOf, TERMS, terms } from "./words.js";

export { el, titled };

/** What a view is given. */
export interface Desk {
  api: Api;
  overview: Overview;
  /** Draws the view afresh. */
  reload(): Promise<void>;
}

export interface View {
  title: string;
  about: string;
  body: (Node | false)[];
  /** Called every few seconds while it is shown. */
  poll?(): Promise<void>;
  onKey?(key: string): void;
}

const RUNS_UNFOLDED = 8;
const TOLD_FOR_MS = 6_000;

export const messages = el("div", { className: "messages" });

/** A failure stays until it is closed, or until the next message. */
export function tell(text: string, failed = false): void {
  const close = el("button", { className: "plain", onclick: () => message.remove() }, "Close");
  const message: HTMLElement = el(
    "p",
    { className: failed ? "message failed" : "message", role: failed ? "alert" : "status" },
    el("span", {}, text),
    failed && close,
  );
  messages.replaceChildren(message);
  if (!failed) setTimeout(() => message.remove(), TOLD_FOR_MS);
}

/** Does one thing at a time within `area`, and tells of a failure. */
export async function attempt(area: HTMLElement, work: () => Promise<unknown>): Promise<void> {
  if (area.ariaBusy === "true") return;
  area.ariaBusy = "true";
  messages.querySelector(".failed")?.remove();
  try {
    await work();
  } catch (error) {
    tell(`That did not work: ${faultOf(error)}`, true);
  } finally {
    area.ariaBusy = null;
  }
}

export function action(label: string, className: string, work: () => Promise<unknown>): HTMLButtonElement {
  const button = el("button", { type: "button", className }, label);
  // The second click of a double one would land on whatever the first has put there.
  button.onclick = ({ detail }) => void (detail < 2 && attempt(button.closest("article") ?? button, work));
  return button;
}

/** For what can't be undone. */
export function confirmed(question: string, detail: string, yes: string): Promise<boolean> {
  const answer = (label: string, className: string, value: string) =>
    el("button", { className, onclick: ({ detail }) => void (detail < 2 && dialog.close(value)) }, label);
  const dialog: HTMLDialogElement = el(
    "dialog",
    { ariaLabel: question },
    el("h2", {}, question),
    el("p", {}, detail),
    el("div", { className: "row end" }, answer("Cancel", "", ""), answer(yes, "primary", "yes")),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((done) => {
    dialog.onclose = () => {
      dialog.remove();
      done(dialog.returnValue === "yes");
    };
  });
}

export const badge = (text: string, tone = ""): HTMLElement => el("span", { className: `badge ${tone}` }, text);
export const sanctionBadge = (sanction: Sanction): HTMLElement => badge(terms(sanction), sanction.kind);
export const empty = (text: string): HTMLElement => el("p", { className: "empty" }, text);
export const time = (ms: number): HTMLElement => el("time", { dateTime: new Date(ms).toISOString() }, date(ms));

/** Many collectors share a handle, so the start of the id goes with it. */
export function who(collector: Collector | null): HTMLElement {
  if (!collector) return el("span", { className: "soft" }, "someone who was erased");
  const { id, handle } = collector;
  return el(
    "a",
    { className: "who", href: `#collector/${id}`, title: id },
    handle,
    " ",
    el("code", {}, id.slice(0, 6)),
  );
}

export const field = (label: string, control: HTMLElement): HTMLElement => el("label", {}, label, control);

export function termPicker(seconds: number): HTMLSelectElement {
  const options = [...TERMS].map(([value, text]) => new Option(text, String(value), false, value === seconds));
  return el("select", {}, ...options);
}

export function row(...cells: (Node | string)[]): HTMLElement {
  return el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));
}

export function table(headings: string[], body: HTMLElement): HTMLElement {
  const head = el("thead", {}, el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text))));
  return el("div", { className: "card sheet" }, el("table", {}, head, body));
}

export interface Listing {
  page(before?: string): Promise<{ items: HTMLElement[]; next: string | null }>;
  /** With headings, the items are a table's rows. */
  headings?: string[];
  ifNone: string;
}

/** The first page, and a button for each further one. */
export async function paged({ page, headings, ifNone }: Listing): Promise<HTMLElement> {
  const list = headings ? el("tbody") : el("div", { className: "stack" });
  let before: string | undefined;
  const extend = async (): Promise<HTMLElement | undefined> => {
    const { items, next } = await page(before);
    list.append(...items);
    before = next ?? undefined;
    more.hidden = !next;
    return items[0];
  };
  const more = action("Show more", "more", async () => {
    const first = await extend();
    if (first) Object.assign(first, { tabIndex: -1 }).focus();
  });
  if (!(await extend())) return empty(ifNone);
  return el("div", { className: "stack" }, headings ? table(headings, list) : list, more);
}

/** A report's reason, its reporter, and what the reported one had done. */
export function evidence(report: Report): HTMLElement {
  const lines = runsOf(report).map(({ text, times, from, to }) =>
    el(
      "li",
      {},
      el("span", { className: "soft" }, `${from === to ? from : `${from}–${to}`} s before`),
      el("span", {}, text, " ", times > 1 && badge(`${times} times`, "mute")),
    ),
  );
  const list = (items: HTMLElement[]) => el("ol", { className: "deeds" }, ...items);
  const earlier = lines.slice(0, -RUNS_UNFOLDED);
  const nothing = report.reported
    ? "No line, emote or card in the two minutes before. Steps are not recorded."
    : "What they did was erased with them.";
  return el(
    "section",
    { className: "report" },
    el(
      "p",
      { className: "row" },
      el("strong", {}, titled(report.reason)),
      el("span", {}, "from ", who(report.reporter)),
      el("span", { className: "soft apart" }, el("code", {}, report.room), " · ", time(report.at)),
    ),
    earlier.length > 0 && el("details", {}, el("summary", {}, `${earlier.length} earlier`), list(earlier)),
    lines.length > 0 ? list(lines.slice(-RUNS_UNFOLDED)) : el("p", { className: "soft" }, nothing),
  );
}
