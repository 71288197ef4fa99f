import { type Page, touchScreen } from "../page.js";
import { type PlainKey, t } from "../words/words.js";
import { button, byId, el, labelled } from "./dom.js";
import { nameIn } from "./hide.js";
import { privacyLink } from "./privacy.js";
import { openGone, openReport } from "./report.js";

const KEYS: [PlainKey, PlainKey][] = [
  ["keyWalk", "walk"],
  ["keyRun", "run"],
  ["keyAct", "act"],
  ["keyBook", "lineBook"],
  ["keyEmotes", "emotes"],
  ["keyMenus", "menus"],
];
const TAPS: [PlainKey, PlainKey][] = [
  ["tap", "walkThere"],
  ["tapTwice", "runThere"],
  ["tapSomeone", "withSomeone"],
  ["tapThing", "withThing"],
];

const section = (title: PlainKey, ...body: (HTMLElement | false | undefined)[]): HTMLElement =>
  el("section", {}, el("h3", {}, t(title)), ...body);
const note = (key: PlainKey): HTMLElement => el("p", { className: "note" }, t(key));

function invitation(link: string): HTMLElement {
  const shown = el("p", { className: "link", dir: "ltr" }, link);
  const copy = button("button primary", () => void share(), t("copyLink"));
  const share = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = t("copied");
    } catch {
      // Plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(shown);
      copy.textContent = t(document.execCommand("copy") ? "copied" : "copyByHand");
    }
  };
  return section("bringFriend", shown, copy);
}

function soundSwitch(page: Page): HTMLElement {
  const state = el("span", { ariaHidden: "true" });
  const paint = (): void => {
    control.ariaPressed = String(page.sound.on);
    state.textContent = t(page.sound.on ? "soundOn" : "soundOff");
  };
  const flip = (): void => {
    page.setSound(!page.sound.on);
    paint();
  };
  const control = button("button switch", flip, el("span", {}, t("sound")), state);
  paint();
  return control;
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
    const name = nameIn(page, who);
    return el(
      "li",
      {},
      el("span", {}, name),
      live &&
        labelled(
          t("reportName", { name }),
          button("button", () => openReport(page, who), t("report")),
        ),
      labelled(t("unhideName", { name }), button("button", unhide, t("unhide"))),
    );
  });
  const help = (touchScreen.matches ? TAPS : KEYS).flatMap(([how, what]) => [
    el("dt", {}, t(how)),
    el("dd", {}, t(what)),
  ]);
  const off = page.whatIsOff();

  sheet.open({
    name: "settings",
    title: t("settings"),
    opener: byId("settings"),
    body: [
      soundSwitch(page),
      link !== undefined && invitation(link),
      live &&
        section(
          "upset",
          note("upsetHow"),
          button("button", () => openGone(page), t("theyLeft")),
        ),
      section("hiddenList", hidden.length > 0 ? el("ul", {}, ...hidden) : note("nobodyHidden")),
      section(
        "privacy",
        off && note(off),
        note(plaza.mode.recorded ? "recorded" : "unrecorded"),
        privacyLink("button"),
      ),
      section("howToPlay", el("dl", {}, ...help)),
    ],
  });
}
