import type { Words } from "../words/words.js";

export type Child = Node | Words | false | undefined;

/** Quoted text keeps its own language and direction. */
function nodesOf(child: Child): (Node | string)[] {
  if (!child) return [];
  if (typeof child === "string" || child instanceof Node) return [child];
  return "text" in child ? [el("bdi", { lang: child.lang }, child.text)] : child.flatMap(nodesOf);
}

/** A phrase's parts stay in one element, so that a flex box keeps their spaces and their order. */
export function fill(element: HTMLElement, children: Child[] = []): void {
  const whole = (child: Child): (Node | string)[] => {
    const nodes = nodesOf(child);
    return nodes.length > 1 ? [el("span", {}, ...nodes)] : nodes;
  };
  element.replaceChildren(...children.flatMap(whole));
}

/** Strings become text nodes, so nothing from a town's files is ever read as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  if (children.length > 0) fill(element, children);
  return element;
}

export function button(
  className: string,
  onclick: (event: MouseEvent) => void,
  ...children: Child[]
): HTMLButtonElement {
  return el("button", { className, onclick }, ...children);
}

/** Names a button that shows only a picture. */
export function labelled<T extends HTMLElement>(label: string, element: T): T {
  return Object.assign(element, { ariaLabel: label, title: label });
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** Enlarges a picture by a whole number, or shrinks it if it must, to fit a box of this size. */
export function fitted(canvas: HTMLCanvasElement, size: number): HTMLCanvasElement {
  const room = size / Math.max(canvas.width, canvas.height);
  const scale = room >= 1 ? Math.floor(room) : room;
  canvas.style.width = `${canvas.width * scale}px`;
  canvas.style.height = `${canvas.height * scale}px`;
  return canvas;
}

/** Whether a click came from the keyboard. */
export const byKey = (event: MouseEvent): boolean => event.detail === 0;

/** Moves the focus to the nearest control that lies that way, as a handheld's menus do. */
export function focusToward(menu: HTMLElement, [dx, dy]: [number, number]): void {
  if (document.activeElement === menu) return menu.querySelector<HTMLElement>("button, a")?.focus();
  const from = document.activeElement?.getBoundingClientRect();
  if (!from) return;
  const costs = [...menu.querySelectorAll<HTMLElement>("button, a")].flatMap((control) => {
    const to = control.getBoundingClientRect();
    const [x, y] = [to.x + to.width / 2 - from.x - from.width / 2, to.y + to.height / 2 - from.y - from.height / 2];
    const ahead = x * dx + y * dy;
    const beyond = ahead >= (dx ? from.width + to.width : from.height + to.height) / 2 - 2;
    return beyond ? [{ control, cost: ahead + Math.abs(dx ? y * 8 : x / 4) }] : [];
  });
  costs.sort((a, b) => a.cost - b.cost)[0]?.control.focus();
}
