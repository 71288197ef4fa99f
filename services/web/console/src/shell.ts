// The frame round the views: the way between them, the keys, and the look at the server every few seconds.

import { type Api, type Overview, WrongKey } from "./api.js";
import { action, attempt, type Desk, el, empty, messages, type View } from "./parts.js";
import { collector } from "./views/collector.js";
import { audit, reports, sanctions } from "./views/lists.js";
import { queue } from "./views/queue.js";
import { live, notices } from "./views/town.js";
import { faultOf } from "./words.js";

const POLL_EVERY_MS = 3_000;

interface Tab {
  name: string;
  label: string;
  open(desk: Desk): Promise<View>;
  total?: "open_reports" | "sanctions";
}

const TABS: Tab[] = [
  { name: "queue", label: "Queue", open: queue, total: "open_reports" },
  { name: "reports", label: "Reports", open: reports },
  { name: "sanctions", label: "Sanctions", open: sanctions, total: "sanctions" },
  { name: "notices", label: "Notices", open: notices },
  { name: "audit", label: "Audit trail", open: audit },
  { name: "live", label: "Live", open: live },
];

export class Shell implements Desk {
  readonly #nav = TABS.map((tab, place) => {
    const total = el("span", { className: "count" });
    const key = el("kbd", { ariaHidden: "true" }, `${place + 1}`);
    return { tab, total, link: el("a", { href: `#${tab.name}` }, key, tab.label, total) };
  });
  readonly #search = el("input", { type: "search", placeholder: "Id, or sub:ACCOUNT", autocomplete: "off" });
  readonly #warning = el("p", { className: "warning", role: "alert", hidden: true });
  readonly #view = el("div", { className: "stack" });
  #shown: View | undefined;
  /** Rises with each view that is asked for, so that a slow one can't replace a later one. */
  #asked = 0;

  constructor(
    readonly api: Api,
    public overview: Overview,
    private readonly signOut: () => void,
  ) {
    this.#search.spellcheck = false;
    const finder = el("form", { role: "search" }, el("label", {}, "Find a collector", this.#search));
    finder.onsubmit = (event) => {
      event.preventDefault();
      void attempt(finder, () => this.#find());
    };
    const side = el(
      "aside",
      {},
      el("p", { className: "brand" }, el("strong", {}, overview.town), "Console"),
      el("nav", {}, ...this.#nav.map(({ link }) => link)),
      finder,
      el(
        "p",
        { className: "row session" },
        el("span", {}, "Key ", el("code", {}, overview.key)),
        el("button", { className: "plain apart", onclick: signOut }, "Sign out"),
      ),
    );
    document.body.replaceChildren(side, el("main", {}, this.#view), this.#warning, messages);
    addEventListener("hashchange", () => void this.reload());
    addEventListener("keydown", (event) => this.#onKey(event));
    void this.reload().then(() => this.#watch());
  }

  async reload(): Promise<void> {
    const asked = ++this.#asked;
    const [name, id] = location.hash.slice(1).split("/");
    const tab = name === "collector" && id ? undefined : (TABS.find((tab) => tab.name === name) ?? TABS[0]);
    for (const each of this.#nav) each.link.ariaCurrent = each.tab === tab ? "page" : null;
    // Keys must not act on the view that is being left.
    this.#shown = undefined;
    this.#view.inert = true;
    const view = await (tab ? tab.open(this) : collector(this, id)).catch((error: unknown): View => ({
      title: tab?.label ?? "Collector",
      about: "",
      body: [empty(`This could not be loaded: ${faultOf(error)}`), action("Try again", "more", () => this.reload())],
    }));
    if (asked !== this.#asked) return;
    const heading = el("h1", { tabIndex: -1 }, view.title);
    const top = el("header", {}, heading, el("p", { className: "soft" }, view.about));
    this.#shown = view;
    this.#view.inert = false;
    this.#view.replaceChildren(top, ...view.body.filter((node) => node !== false));
    if (document.activeElement !== this.#search) heading.focus();
  }

  /** The address gets the public id, so that no account is left in the browser's history. */
  async #find(): Promise<void> {
    const wanted = this.#search.value.trim();
    if (!wanted) return;
    const { id } = await this.api.find(wanted);
    this.#search.value = "";
    this.#search.blur();
    location.hash = `collector/${id}`;
  }

  async #watch(): Promise<void> {
    let warning: string;
    try {
      this.overview = await this.api.overview();
      const { fault, open_reports, town } = this.overview;
      for (const { tab, total } of this.#nav) {
        const n = tab.total && this.overview[tab.total];
        total.textContent = n ? n.toLocaleString() : "";
      }
      document.title = `${open_reports ? `(${open_reports}) ` : ""}${town} console`;
      warning = fault ? `The records' store is down, so nothing can be changed. Sanctions still hold. ${fault}` : "";
      await this.#shown?.poll?.();
    } catch (error) {
      if (error instanceof WrongKey) return this.signOut();
      warning = `What is shown may be out of date: ${faultOf(error)}`;
    }
    if (this.#warning.textContent !== warning) this.#warning.textContent = warning;
    this.#warning.hidden = !warning;
    setTimeout(() => void this.#watch(), POLL_EVERY_MS);
  }

  #onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    if (key === "Escape" && target === this.#search) return this.#search.blur();
    const isTyping = target instanceof Element && target.closest("input, select, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const link = /^\d$/.test(key) && this.#nav[Number(key) - 1]?.link;
    if (link) link.click();
    else if (key === "r") void this.reload();
    else if (key !== "/") this.#shown?.onKey?.(key);
    else {
      event.preventDefault();
      this.#search.focus();
    }
  }
}
