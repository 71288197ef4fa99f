import { nameOf } from "../../../sdk/src/index.js";
import { type Page, touchScreen } from "../page.js";
import { button, byId, el, labelled } from "./dom.js";
import { privacyLink } from "./privacy.js";
import { openGone, openReport } from "./report.js";

const KEYS = [
  ["←↑↓→ or WASD", "Walk"],
  ["Shift", "Run"],
  ["E or Enter", "Talk, meet, read, step inside"],
  ["T", "Line book"],
  ["1 to 9", "Emotes"],
  ["Tab, Esc", "Next control, close"],
];
const TAPS = [
  ["Tap", "Walk there"],
  ["Tap twice", "Run there"],
  ["Tap someone", "Talk, show a card, hide or report"],
  ["Tap a door, bench or sign", "Go in, sit or read"],
];

const section = (title: string, ...body: (HTMLElement | false)[]): HTMLElement =>
  el("section", {}, el("h3", {}, title), ...body);

function invitation(link: string): HTMLElement {
  const shown = el("p", { className: "link" }, link);
  const copy = button("button primary", () => void share(), "Copy the link");
  const share = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied!";
    } catch {
      // Plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(shown);
      copy.textContent = document.execCommand("copy") ? "Copied!" : "Copy it by hand";
    }
  };
  return section("Bring a friend", shown, copy);
}

export function openSettings(page: Page): void {
  const { plaza, sheet } = page;
  const link = page.invitation();
  const live = plaza.mode.plaza === "live";
  const hidden = plaza.hidden.map((who) => {
    const unhide = (): void => {
      plaza.unhide(who.id);
      openSettings(page);
    };
    const name = nameOf(who) || "A collector";
    return el(
      "li",
      {},
      el("span", {}, name),
      live &&
        labelled(
          `Report ${name}`,
          button("button", () => openReport(page, who), "Report"),
        ),
      labelled(`Un-hide ${name}`, button("button", unhide, "Un-hide")),
    );
  });
  const help = (touchScreen.matches ? TAPS : KEYS).flatMap(([how, what]) => [el("dt", {}, how), el("dd", {}, what)]);
  const echoes = plaza.mode.recorded
    ? "Pale figures are echoes of earlier strolls. Yours may be replayed too, without your name or look."
    : "Your strolls are never recorded.";

  sheet.open({
    name: "settings",
    title: "Settings",
    opener: byId("settings"),
    body: [
      link !== undefined && invitation(link),
      live &&
        section(
          "Did someone upset you?",
          el("p", { className: "note" }, "Tap them to hide or report them."),
          button("button", () => openGone(page), "They have left"),
        ),
      section(
        "Hidden collectors",
        hidden.length > 0 ? el("ul", {}, ...hidden) : el("p", { className: "note" }, "Nobody is hidden."),
      ),
      section(
        "Privacy",
        live &&
          !plaza.mode.chat &&
          el("p", { className: "note" }, "Lines and cards between collectors are off for you."),
        el("p", { className: "note" }, echoes),
        privacyLink("button"),
      ),
      section("How to play", el("dl", {}, ...help)),
    ],
  });
}
