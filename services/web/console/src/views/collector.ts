import type { SanctionKind } from "../api.js";
import { action, badge, confirmed, type Desk, el, field, sanctionBadge, tell, termPicker } from "../parts.js";
import type { View } from "../parts.js";
import { count, terms, USUAL_TERMS } from "../words.js";
import { auditList, reportList } from "./lists.js";

const ERASING =
  "This deletes their stored walks, and takes them out of every report, evidence included. A sanction stays. It can't be undone.";

export async function collector(desk: Desk, id: string): Promise<View> {
  const { api } = desk;
  const [{ handle, room, sanction }, about, by, trail] = await Promise.all([
    api.find(id),
    reportList(desk, "None is kept.", { reported: id }),
    reportList(desk, "None is kept.", { reporter: id }),
    auditList(desk, id),
  ]);
  const done = (outcome: string): Promise<void> => {
    tell(outcome);
    return desk.reload();
  };
  const term = termPicker(USUAL_TERMS.mute);
  const note = el("input", { maxLength: 200, placeholder: "No player sees it" });
  const give = (kind: SanctionKind, label: string) =>
    action(sanction ? `${label} instead` : label, kind, async () => {
      await done(`${terms(await api.sanction(id, kind, Number(term.value), note.value.trim() || null))}.`);
    });
  const lift = action("Lift", "", () => api.lift(id).then(() => done("The sanction is lifted.")));
  const kick = action("Kick", "", () => api.kick(id).then(() => done("They were sent out, and may come back.")));
  const erase = action("Erase…", "apart", async () => {
    if (!(await confirmed(`Erase ${handle}?`, ERASING, "Erase"))) return;
    await done(`Erased their walks, and their part in ${count((await api.erase(id)).reports, "report")}.`);
  });

  const card = el(
    "article",
    { className: "card" },
    el(
      "header",
      { className: "row" },
      room ? badge(`In ${room}`, "good") : badge("Not in any room"),
      sanction ? sanctionBadge(sanction) : badge("No sanction"),
      el("bdi", {}, sanction?.reason ?? ""),
    ),
    el("div", { className: "row report" }, field("For", term), field("Note", note)),
    el("footer", { className: "row" }, give("mute", "Mute"), give("ban", "Ban"), !!sanction && lift, kick, erase),
  );
  const part = (heading: string, list: HTMLElement) => [el("h2", { className: "part" }, heading), list];
  return {
    title: handle,
    about: `Id ${id}. Other collectors may have the same handle.`,
    body: [
      card,
      ...part("Reports about them", about),
      ...part("Reports that they made", by),
      ...part("What was done", trail),
    ],
  };
}
