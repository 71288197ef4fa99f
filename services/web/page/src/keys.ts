import type { Doors } from "./doors.js";
import type { Encounters } from "./encounters.js";
import type { Page } from "./page.js";
import type { Dock } from "./ui/dock.js";
import { byId, focusToward } from "./ui/dom.js";

/** By the key's place, so WASD is the same shape on any layout. */
const WAYS: Record<string, [number, number] | undefined> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
};

export function listenToKeys({ plaza, sheet }: Page, encounters: Encounters, doors: Doors, dock: Dock): void {
  const held = new Set<string>();
  const steer = (run: boolean): void => {
    const sum = (axis: number): number => [...held].reduce((total, code) => total + (WAYS[code]?.[axis] ?? 0), 0);
    plaza.steer(sum(0), sum(1), { run });
  };
  const letGo = (): void => {
    held.clear();
    steer(false);
  };

  addEventListener("keydown", (event) => {
    // With Command down, macOS never reports that the other keys came up.
    if (event.ctrlKey || event.metaKey || event.altKey) return letGo();
    if (byId("game").closest("[inert]")) return;
    const { code, key } = event;
    if (key === "Tab") document.body.classList.add("tabbing");
    const way = WAYS[code];
    const menu = document.activeElement?.closest<HTMLElement>("#sheet, #dock");
    const onControl = document.activeElement?.matches("button, a");

    if (way && menu && code.startsWith("Arrow")) {
      if (held.has(code)) letGo();
      else if (!event.repeat || onControl) focusToward(menu, way);
    } else if (way) {
      // A key that was already down when a panel opened must not shut it again.
      if (event.repeat && sheet.name) return;
      sheet.close();
      encounters.cancel();
      byId("world").focus();
      held.add(code);
      steer(event.shiftKey);
      doors.byHand = true;
      if (!event.repeat) doors.push(...way);
    } else if (key === "Shift") {
      return steer(true);
    } else if (event.repeat) {
      return;
    } else if (key === "Escape") {
      if (sheet.name) sheet.close(true);
      else byId("world").focus();
      dock.closeTray();
    } else if (code === "KeyE" || (!onControl && (key === "Enter" || key === " "))) {
      if (!sheet.name) encounters.action.act();
      // Enter twice opens a panel, and no more.
      else if (code === "KeyE" || sheet.name === "reading") sheet.close();
    } else if (code === "KeyT") {
      dock.openBook();
    } else if (/^Digit[1-9]$/.test(code)) {
      dock.emote(Number(code.slice(-1)) - 1);
    } else {
      return;
    }
    event.preventDefault();
  });

  addEventListener("keyup", ({ code, key, shiftKey }) => {
    if (held.delete(code) || key === "Shift") steer(shiftKey);
  });
  addEventListener("blur", letGo);
  addEventListener("pointerdown", () => document.body.classList.remove("tabbing"));
  document.addEventListener("visibilitychange", letGo);
}
