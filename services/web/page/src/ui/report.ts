import { type HiddenCollector, nameOf, type ReportOutcome } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { button, el, fitted, titled } from "./dom.js";
import { toast } from "./notices.js";

const GROWN_UP = "If someone upsets you, tell a grown-up you trust.";
const FAILURES: Partial<Record<ReportOutcome, string>> = {
  too_fast: "Your report did not go through, as there were a few in a row. Wait a minute, then try again.",
  unknown: "Your report did not go through, as this collector has been gone too long.",
  unreachable: "Your report may not have arrived, as the plaza did not answer. Please try again.",
};

export function hideCollector({ plaza, sheet }: Page, who: HiddenCollector): void {
  plaza.hide(who.id, who.handle, who.namesake);
  sheet.close();
  toast(`${nameOf(who)} is hidden. You can undo that in the settings.`);
}

/** Asks who it was, of those who have just left. */
export function openGone(page: Page): void {
  const choices = page.passersBy
    .gone(performance.now())
    .map((who) =>
      button(
        "button card",
        () => openReport(page, who),
        fitted(page.art.portrait(who.figure), 64),
        el("span", {}, nameOf(who)),
      ),
    );
  const body =
    choices.length > 0
      ? el("div", { className: "cards own" }, ...choices)
      : el("p", {}, "Nobody you met has left in the last ten minutes.");
  page.sheet.open({
    name: "collector",
    title: "Who was it?",
    body: [body, el("p", { className: "note small" }, GROWN_UP)],
  });
}

/** Asks what happened, sends it, and says what truly became of it. */
export function openReport(page: Page, who: HiddenCollector): void {
  const { plaza, sheet } = page;
  const name = nameOf(who) || "this collector";
  const open = (...body: (HTMLElement | false)[]): void =>
    sheet.open({ name: `collector ${who.id}`, title: `Report ${name}`, body });
  const note = (text: string): HTMLElement => el("p", { className: "note small" }, text);
  const naming = (): string =>
    plaza.namedReports
      ? `The report names you and ${name} to the people who look after the plaza, with what ${name} just did here. ${name} is not told who made it.`
      : `The report says what happened and in which room. It does not name you or ${name}.`;

  const send = async (reason: string): Promise<void> => {
    const waiting = el("p", { role: "status" }, "Sending…");
    const named = naming();
    open(waiting);
    const outcome = await plaza.sendReport(who.id, reason);
    const sent = outcome === "sent";
    const text = sent
      ? "Your report was sent. Thank you for telling us."
      : (FAILURES[outcome] ?? "Your report did not go through. Please try again.");
    if (!waiting.isConnected) return toast(`${text} ${GROWN_UP}`);
    const hidden = plaza.hidden.some(({ id }) => id === who.id);
    open(
      el("p", { role: "alert" }, text),
      sent && note(named),
      note(hidden ? GROWN_UP : `${GROWN_UP} You can hide ${name} too, and then you will not see them again.`),
      el(
        "div",
        { className: "row" },
        !sent && button("button primary", () => void send(reason), "Try again"),
        !hidden && button(sent ? "button primary" : "button", () => hideCollector(page, who), "Hide"),
        button("button", () => sheet.close(), "Done"),
      ),
    );
  };

  const reasons = plaza.town.report_reasons.map((reason) => button("choice", () => void send(reason), titled(reason)));
  open(el("p", {}, "What happened?"), el("div", { className: "choices" }, ...reasons), note(naming()), note(GROWN_UP));
}
