import type { DayPart } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { byId, el, fitted, labelled, titled } from "./dom.js";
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
    const { dayPart, town, map, you, mayDress } = this.page.plaza;
    const shown = `${dayPart} ${you.figure} ${mayDress} ${map.name}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    document.title = town.name;
    const sky = labelled(titled(dayPart), el("span", { className: `sky ${dayPart}`, role: "img" }, SKY[dayPart]));
    byId("sign").replaceChildren(sky, el("span", {}, map.name === null ? town.name : titled(map.name)));
    byId("wardrobe").hidden = !mayDress;
    byId("wardrobe").replaceChildren(fitted(this.page.art.portrait(you.figure), 64));
  }
}
