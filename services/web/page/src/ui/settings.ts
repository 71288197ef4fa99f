import { type Page, touchScreen } from "../page.js";
import { button, byId, el, labelled } from "./dom.js";

const KEYS = [
  ["←↑↓→ or WASD", "Walk"],
  ["Shift", "Run"],
  ["E or Enter", "Talk, meet, step inside"],
  ["T", "Line book"],
  ["1 to 9", "Emotes"],
  ["Tab, Esc", "Next control, close"],
];
const TAPS = [
  ["Tap", "Walk there"],
  ["Tap twice", "Run there"],
  ["Tap someone", "Talk, show a card, hide or report"],
];

const section = (title: string, ...body: (HTMLElement | false)[]): HTMLElement =>
  el("section", {}, el("h3", {}, title), ...body);

/** The link names the room and nothing else: your flags and token are not your friend's. */
function invitation(room: string): HTMLElement {
  const link = new URL(`?${new URLSearchParams({ room })}`, location.href).href;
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
  const hidden = plaza.hidden.map(({ id, handle }) => {
    const unhide = (): void => {
      plaza.unhide(id);
      openSettings(page);
    };
    const name = handle || "A collector";
    return el("li", {}, el("span", {}, name), labelled(`Un-hide ${name}`, button("button", unhide, "Un-hide")));
  });
  const help = (touchScreen.matches ? TAPS : KEYS).flatMap(([how, what]) => [el("dt", {}, how), el("dd", {}, what)]);
  const live = plaza.mode.plaza === "live";
  const echoes = plaza.mode.recorded
    ? "Pale figures are echoes of earlier strolls. Yours may be replayed too, without your name or look."
    : "Your strolls are never recorded.";

  sheet.open({
    name: "settings",
    title: "Settings",
    opener: byId("settings"),
    body: [
      live && plaza.room !== undefined && invitation(plaza.room),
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
        el("a", { className: "button", href: "privacy", target: "_blank" }, "Privacy notice"),
      ),
      section("How to play", el("dl", {}, ...help)),
    ],
  });
}
