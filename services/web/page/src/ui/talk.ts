import type { Line, Who } from "../../../sdk/src/index.js";
import { type Page, reducedMotion } from "../page.js";
import { fromTown, named } from "../words/town.js";
import { phrase, type Quoted, t } from "../words/words.js";
import { cardPicker, type Pick } from "./cards.js";
import { button, el, fitted } from "./dom.js";
import { announce } from "./notices.js";
import { sendCard } from "./sending.js";

const LETTER_MS = 18;
const ANSWER_WITHIN_MS = 5_000;

/** Types a line out. What is still to come keeps its place, so the box never changes size. */
function typed({ text, lang }: Quoted): HTMLElement {
  const letters = [...text];
  const [told, untold] = [el("span"), el("span", { className: "untold" })];
  const start = performance.now();
  const type = (): void => {
    const count = reducedMotion.matches ? letters.length : Math.floor((performance.now() - start) / LETTER_MS);
    told.textContent = letters.slice(0, count).join("");
    untold.textContent = letters.slice(count).join("");
    if (count < letters.length) requestAnimationFrame(type);
  };
  type();
  return el("p", { dir: "auto", lang }, told, untold);
}

/** A talk with a townsperson: today's hello, the ladder's new line, an unlock, and showing a card. */
export function openTalk(page: Page, person: Who): void {
  const { plaza, sheet } = page;
  const name = `talk ${person.id}`;
  const speaker = named(plaza.town, person);
  const open = (...body: HTMLElement[]): void => sheet.open({ name, title: speaker, body });

  const speak = (texts: string[], unlocked?: Line): void => {
    const gift = unlocked && plaza.mode.chat && phrase("newLine", { line: fromTown(plaza.town, unlocked.text) });
    const words = el(
      "div",
      { className: "words" },
      typed(fromTown(plaza.town, texts.join(" ") || "…")),
      gift && el("p", { className: "gift" }, gift),
    );
    if (gift) announce(gift);
    const talking = document.activeElement === more;
    open(
      el(
        "div",
        { className: "meeting" },
        el("div", { className: "portrait" }, fitted(page.art.portrait(person.figure), 96)),
        words,
      ),
      el(
        "div",
        { className: "row" },
        more,
        plaza.town.cards.length > 0 && button("button", () => open(cardPicker(page, show)), t("showCard")),
        button("button", () => sheet.close(), t("bye")),
      ),
    );
    if (talking) more.focus();
  };

  const talk = (): void => {
    const { lines, unlocked } = plaza.talk(person.id);
    const texts = lines.map(({ text }) => text);
    page.sound.talk(person.id, lines);
    announce(phrase("said", { name: speaker, line: fromTown(plaza.town, texts.join(" ")) }));
    speak(texts, unlocked);
  };

  const show = async (card: Pick): Promise<void> => {
    const stop = plaza.on("said", ({ who, line, remark }) => {
      if (who.id !== person.id || remark) return;
      stop();
      if (sheet.name === name) speak([line.text]);
    });
    speak([]);
    const shown = await sendCard(plaza, card, person);
    setTimeout(stop, ANSWER_WITHIN_MS);
    if (!shown && sheet.name === name) sheet.close();
  };

  const more = button("button primary", talk, t("talk"));
  talk();
}
