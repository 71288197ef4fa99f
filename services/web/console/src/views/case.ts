// One collector's open reports. A case that has been dealt with stays where it is, so nothing moves under the pointer.

import type { Api, Case, Sanction, SanctionKind } from "../api.js";
import { action, badge, el, evidence, sanctionBadge, who } from "../parts.js";
import { count, faultOf, noteFor, TERMS, terms } from "../words.js";

export class CaseCard {
  readonly element: HTMLElement;
  isClosed = false;
  readonly #bar = el("footer", { className: "row" });
  /** The sanction that they had before the one given here, which an undo puts back. */
  #replaced: { sanction: Sanction | null } | undefined;

  constructor(
    private readonly api: Api,
    readonly facts: Case,
    private readonly seconds: Record<SanctionKind, number>,
  ) {
    const { collector, sanction, reporters, open, reports, closed_reports, sanctions_given } = facts;
    const unseen = open.length - reports.length;
    const all = collector ? `#collector/${collector.id}` : "#reports";
    this.element = el(
      "article",
      { className: "card case", tabIndex: -1, ariaLabel: `Reports about ${collector?.handle ?? "erased collectors"}` },
      el(
        "header",
        { className: "row" },
        el("h2", {}, collector ? who(collector) : "Collectors who were erased"),
        badge(`${count(open.length, "report")} from ${count(reporters, "collector")}`, reporters > 1 ? "ban" : ""),
        sanctions_given > 0 && badge(`Sanctioned ${count(sanctions_given, "time")} before`, "mute"),
        closed_reports > 0 && badge(count(closed_reports, "closed report")),
        sanction ? sanctionBadge(sanction) : false,
      ),
      ...reports.map(evidence),
      unseen > 0 && el("p", { className: "report" }, el("a", { href: all }, `Read ${count(unseen, "older report")}`)),
      this.#bar,
    );
    this.offer();
  }

  press(key: string): void {
    [...this.#bar.querySelectorAll("button")].find((button) => button.dataset.key === key)?.click();
  }

  /** Shows what can be done about it. */
  offer(): void {
    if (this.isClosed) return;
    const { collector, sanction } = this.facts;
    const give = (kind: SanctionKind, label: string, id: string) =>
      this.#button(`${label} ${TERMS.get(this.seconds[kind])}`, kind, kind[0], () => this.#sanction(id, kind));
    // A sanction replaces the one before, so one that would be milder is not offered.
    const isStricter = (kind: SanctionKind) =>
      !sanction || (sanction.kind === kind ? Date.now() + this.seconds[kind] * 1000 > sanction.until : kind === "ban");
    const choices = [
      collector && isStricter("mute") && give("mute", "Mute", collector.id),
      collector && isStricter("ban") && give("ban", "Ban", collector.id),
      sanction && this.#button("Already dealt with", "", "a", () => this.#close("actioned", "Closed as dealt with.")),
      this.#button("Dismiss", "", "d", () => this.#close("dismissed", "Dismissed.")),
    ];
    this.#show(...choices.filter((choice) => choice instanceof HTMLElement));
  }

  async #sanction(id: string, kind: SanctionKind): Promise<void> {
    const { sanction: now } = await this.api.find(id);
    if (!this.#replaced && now && now.since !== this.facts.sanction?.since) {
      this.facts.sanction = now;
      this.offer();
      throw new Error(`someone has just dealt with them. ${terms(now)}`);
    }
    const given = await this.api.sanction(id, kind, this.seconds[kind], noteFor(this.facts.reports));
    this.#replaced ??= { sanction: now };
    await this.#close("actioned", `${terms(given)}.`).catch((error: unknown) => {
      throw new Error(`${faultOf(error)} The ${kind} holds, but the reports are still open`);
    });
  }

  /** Only the reports that were shown or counted here. One that came since stays open. */
  async #close(status: "actioned" | "dismissed", outcome: string): Promise<void> {
    await this.api.mark(this.facts.open, status);
    this.isClosed = true;
    const undo = this.#button("Undo", "apart", "u", () => this.#undo());
    this.#show(el("strong", { role: "status" }, outcome), undo);
  }

  async #undo(): Promise<void> {
    const { collector, open } = this.facts;
    if (collector && this.#replaced) {
      const before = this.#replaced.sanction;
      const left = Math.ceil(((before?.until ?? 0) - Date.now()) / 1000);
      if (before && left > 0) {
        this.facts.sanction = await this.api.sanction(collector.id, before.kind, left, before.reason);
      } else await this.api.lift(collector.id);
      this.#replaced = undefined;
    }
    await this.api.mark(open, "open");
    this.isClosed = false;
    this.offer();
  }

  #button(label: string, className: string, key: string, work: () => Promise<void>): HTMLElement {
    const button = action(label, className, work);
    button.dataset.key = key;
    button.append(el("kbd", { ariaHidden: "true" }, key));
    return button;
  }

  #show(...controls: HTMLElement[]): void {
    if (this.#bar.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.element.classList.toggle("closed", this.isClosed);
    this.#bar.replaceChildren(...controls);
  }
}
