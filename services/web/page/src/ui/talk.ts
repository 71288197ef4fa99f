import type { Line, Who } from "../../../sdk/src/index.js";
import { type Page, reducedMotion } from "../page.js";
import { cardPicker, type Pick, showCard } from "./cards.js";
import { button, el, fitted } from "./dom.js";
import { announce, toast } from "./notices.js";

const LETTER_MS = 18;
const ANSWER_WITHIN_MS = 5_000;

/** Types a line out. What is still to come keeps its place, so the box never changes size. */
function typed(text: string): HTMLElement {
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
  return el("p", { dir: "auto" }, told, untold);
}

/** A talk with a townsperson: today's hello, the ladder's new line, an unlock, and showing a card. */
export function openTalk(page: Page, person: Who): void {
  const { plaza, sheet } = page;
  const name = `talk ${person.id}`;
  const open = (...body: HTMLElement[]): void => sheet.open({ name, title: person.handle, body });

  const speak = (texts: string[], unlocked?: Line): void => {
    const gift = unlocked && plaza.mode.chat && `New in your line book: ${unlocked.text}`;
    const words = el(
      "div",
      { className: "words" },
      typed(texts.join(" ") || "…"),
      gift && el("p", { className: "gift" }, gift),
    );
    if (gift) announce(gift);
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
        button("button primary", talk, "Talk"),
        plaza.town.cards.length > 0 && button("button", () => open(cardPicker(page, show)), "Show a card"),
        button("button", () => sheet.close(), "Bye"),
      ),
    );
  };

  const talk = (): void => {
    const { lines, unlocked } = plaza.talk(person.id);
    const texts = lines.map(({ text }) => text);
    announce(`${person.handle}: ${texts.join(" ")}`);
    speak(texts, unlocked);
  };

  const show = async (card: Pick): Promise<void> => {
    const stop = plaza.on("said", ({ who, line, remark }) => {
      if (who.id !== person.id || remark) return;
      stop();
      if (sheet.name === name) speak([line.text]);
    });
    speak([]);
    const shown = await showCard(page, card, person.id);
    setTimeout(stop, ANSWER_WITHIN_MS);
    if (shown) return;
    if (sheet.name === name) sheet.close();
    toast("That card could not be shown just now.");
  };

  talk();
}
