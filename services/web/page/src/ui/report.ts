import type { HiddenCollector, ReportOutcome } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { label } from "../words/town.js";
import { phrase, type PlainKey, t, type Words } from "../words/words.js";
import { button, el, fitted } from "./dom.js";
import { hideCollector, nameIn } from "./hide.js";
import { toast } from "./notices.js";

const OUTCOMES: Partial<Record<ReportOutcome, PlainKey>> = {
  sent: "reportSent",
  too_fast: "reportTooFast",
  unknown: "reportTooLate",
  unreachable: "reportUnsure",
};

const note = (...words: Words[]): HTMLElement => el("p", { className: "note small" }, words);

/** Asks who it was, of those who have just left. */
export function openGone(page: Page): void {
  const choices = page.passersBy.gone().map((who) => {
    const portrait = fitted(page.art.portrait(who.figure), 64);
    return button("button card", () => openReport(page, who), portrait, el("span", {}, nameIn(page, who)));
  });
  const body = choices.length > 0 ? el("div", { className: "cards own" }, ...choices) : el("p", {}, t("nobodyGone"));
  page.sheet.open({ name: "collector", title: t("whoWasIt"), body: [body, note(t("grownUp"))] });
}

/** Asks what happened, sends it, and says what truly became of it. */
export function openReport(page: Page, who: HiddenCollector): void {
  const { plaza, sheet } = page;
  const name = nameIn(page, who);
  const open = (...body: (HTMLElement | false)[]): void =>
    sheet.open({ name: `collector ${who.id}`, title: phrase("reportName", { name }), body });
  const naming = (): Words => phrase(plaza.namedReports ? "reportNamed" : "reportUnnamed", { name });

  const send = async (reason: string): Promise<void> => {
    const waiting = el("p", { role: "status" }, t("sending"));
    const named = naming();
    open(waiting);
    const outcome = await plaza.sendReport(who.id, reason);
    const sent = outcome === "sent";
    const text = t(OUTCOMES[outcome] ?? "reportFailed");
    if (!waiting.isConnected) return toast([text, " ", t("grownUp")]);
    const hidden = plaza.hidden.some(({ id }) => id === who.id);
    open(
      el("p", { role: "alert" }, text),
      sent && note(named),
      note(t("grownUp"), hidden ? [] : [" ", phrase("mayHide", { name })]),
      el(
        "div",
        { className: "row" },
        !sent && button("button primary", () => void send(reason), t("tryAgain")),
        !hidden && button(sent ? "button primary" : "button", () => hideCollector(page, who), t("hide")),
        button("button", () => sheet.close(), t("done")),
      ),
    );
  };

  const reasons = plaza.town.report_reasons.map((reason) =>
    button("choice", () => void send(reason), label(plaza.town, "reasons", reason)),
  );
  const choices = el("div", { className: "choices" }, ...reasons);
  open(el("p", {}, t("whatHappened")), choices, note(naming()), note(t("grownUp")));
}
