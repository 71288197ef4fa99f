import type { DayPart } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { fromTown, label } from "../words/town.js";
import { t } from "../words/words.js";
import { byId, el, fitted, labelled } from "./dom.js";
import { openSettings } from "./settings.js";
import { openWardrobe } from "./wardrobe.js";

const SKY: Record<DayPart, string> = { morning: "◓", day: "☼", evening: "◓", night: "☾" };

/** The sign that says where you are, and the buttons for your look and the settings. */
export class Header {
  #shown = "";

  constructor(private readonly page: Page) {
    page.sheet.toggledBy(byId("wardrobe"), () => openWardrobe(page));
    page.sheet.toggledBy(byId("settings"), () => openSettings(page));
  }

  rebuild(): void {
    this.#shown = "";
  }

  update(): void {
    const { dayPart, town, map, you, mayDress, occasions } = this.page.plaza;
    const rain = occasions.includes("rain");
    const shown = `${dayPart} ${rain} ${you.figure} ${mayDress} ${map.name}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    document.title = town.name;
    const sky = el("span", { className: `sky ${rain ? "rain" : dayPart}`, role: "img" }, rain ? "☂" : SKY[dayPart]);
    labelled(rain ? t("raining", { dayPart: t(dayPart) }) : t(dayPart), sky);
    const place = map.name === null ? fromTown(town, town.name) : label(town, "places", map.name);
    byId("sign").replaceChildren(sky, el("span", {}, place));
    byId("wardrobe").hidden = !mayDress;
    byId("wardrobe").replaceChildren(fitted(this.page.art.portrait(you.figure), 64));
  }
}
