import type { SanctionKind } from "../api.js";
import { action, type Desk, el, empty, field, termPicker, type View } from "../parts.js";
import { count, USUAL_TERMS } from "../words.js";
import { CaseCard } from "./case.js";

const ANONYMOUS =
  "Reports here are anonymous: only their reason and room are logged, so there is nobody to act on. Start the server with --reports named to work from a queue.";
const seconds = { ...USUAL_TERMS };

export async function queue(desk: Desk): Promise<View> {
  const { api, overview } = desk;
  const { cases, total } = await api.queue();
  const cards = cases.map((facts) => new CaseCard(api, facts, seconds));
  const refresh = action("Refresh", "apart", () => desk.reload());

  const picker = (kind: SanctionKind, label: string): HTMLElement => {
    const select = termPicker(seconds[kind]);
    select.onchange = () => {
      seconds[kind] = Number(select.value);
      for (const card of cards) card.offer();
    };
    return field(label, select);
  };
  const key = (text: string) => el("kbd", {}, text);
  const tools = el(
    "div",
    { className: "row tools" },
    picker("mute", "Mute for"),
    picker("ban", "Ban for"),
    el("span", { className: "soft keys" }, key("j"), " next ", key("k"), " previous ", key("r"), " refresh"),
    refresh,
  );

  return {
    title: "Queue",
    about: "Open reports, by whom they are about. Those whom most collectors have reported come first.",
    body: [
      cards.length > 0 ? tools : empty(overview.report_days === null ? ANONYMOUS : "No report is waiting."),
      ...cards.map(({ element }) => element),
      total > cards.length && empty(`${count(total - cards.length, "more case")} will follow when these are done.`),
    ],

    // News is offered and not shown, since a case that moved could take a click that was meant for another.
    async poll() {
      const known = new Set(cases.flatMap(({ open }) => open));
      const now = (await api.queue()).cases.flatMap(({ open }) => open);
      const fresh = now.filter((id) => !known.has(id)).length;
      if (fresh > 0 && cards.length === 0) return desk.reload();
      refresh.textContent = fresh > 0 ? `Show ${count(fresh, "new report")}` : "Refresh";
      refresh.classList.toggle("primary", fresh > 0);
    },

    onKey(pressed) {
      const at = cards.findIndex(({ element }) => element.contains(document.activeElement));
      if (pressed === "j" || pressed === "k") cards[Math.max(0, at + (pressed === "j" ? 1 : -1))]?.element.focus();
      else cards[at]?.press(pressed);
    },
  };
}
