import { language, type PlainKey, t } from "../words/words.js";
import { labelled } from "./dom.js";

/** Puts the words into `index.html`, which has only their keys. */
export function wordFrame(): void {
  const each = (name: string, write: (element: HTMLElement, text: string) => unknown): void => {
    for (const element of document.querySelectorAll<HTMLElement>(`[data-${name}]`))
      write(element, t(element.dataset[name] as PlainKey));
  };
  Object.assign(document.documentElement, { lang: language.tag, dir: language.dir });
  each("text", (element, text) => (element.textContent = text));
  each("label", (element, text) => (element.matches("button") ? labelled(text, element) : (element.ariaLabel = text)));
  each("content", (element, text) => element.setAttribute("content", text));
}
