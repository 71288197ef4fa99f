// The town as it is now: what can be said to it, and who is where.

import { action, badge, confirmed, type Desk, el, empty, row, table, tell, titled, type View } from "../parts.js";
import { count } from "../words.js";

const SEATS = 40;
const ROOMS_SHOWN = 200;

export async function notices({ api }: Desk): Promise<View> {
  const rows = (await api.notices()).notices.map(({ name, text }) => {
    const show = action("Show…", "", async () => {
      if (!(await confirmed("Show this to everyone who is playing?", text, "Show it"))) return;
      await api.showNotice(name);
      tell("The notice is being shown.");
    });
    show.ariaLabel = `Show ${titled(name)}`;
    return row(el("strong", {}, titled(name)), text, show);
  });
  return {
    title: "Notices",
    about: "The town's own sentences, which each player gets in their language. Nothing typed reaches a player.",
    body: [table(["Notice", "In English", ""], el("tbody", {}, ...rows))],
  };
}

export async function live({ api }: Desk): Promise<View> {
  const body = el("div", { className: "stack" });
  const poll = async (): Promise<void> => {
    const [{ nodes, rooms }, { events_waiting }] = await Promise.all([api.status(), api.overview()]);
    const totals = Object.entries({
      Collectors: rooms.reduce((sum, { collectors }) => sum + collectors, 0),
      Rooms: rooms.length,
      Nodes: nodes.length,
      "Webhook events waiting": events_waiting,
    }).map(([name, n]) => el("p", { className: "card total" }, el("strong", {}, n.toLocaleString()), name));
    const nodeRows = nodes.map(({ address, draining, rooms, collectors }) =>
      row(
        el("code", {}, address),
        draining ? badge("Stopping", "mute") : badge("Up", "good"),
        `${rooms}`,
        `${collectors}`,
      ),
    );
    const fullest = rooms.sort((a, b) => b.collectors - a.collectors || a.name.localeCompare(b.name));
    const roomRows = fullest.slice(0, ROOMS_SHOWN).map(({ name, zone, node, collectors }) => {
      const seats = el("span", {}, el("meter", { max: SEATS, value: collectors }), ` ${collectors} of ${SEATS}`);
      return row(el("code", {}, name), zone, el("code", {}, node), seats);
    });
    const fresh = el(
      "div",
      {},
      el("div", { className: "totals" }, ...totals),
      table(["Node", "State", "Rooms", "Collectors"], el("tbody", {}, ...nodeRows)),
      rooms.length > 0
        ? table(["Room", "Zone", "Node", "Seats"], el("tbody", {}, ...roomRows))
        : empty("Nobody is in the town."),
      rooms.length > ROOMS_SHOWN && empty(`And ${count(rooms.length - ROOMS_SHOWN, "emptier room")}.`),
    );
    // Drawing it again would undo a selection.
    if (fresh.textContent !== body.textContent) body.replaceChildren(...fresh.children);
  };
  await poll();
  return { title: "Live", about: "Nodes and rooms, as this gateway sees them now.", body: [body], poll };
}
