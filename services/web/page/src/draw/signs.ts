// What is drawn over the lit picture: emotes, cards and dozing over heads, and the tap marker.

import type { Drawing, Patch } from "../../../sdk/src/protocol";
import type { Box } from "./box";
import { fillOval, paintOnce, release, type Images, type Pen, type Picture } from "./canvas";
import type { Placed } from "./crowd";
import { showing } from "./pose";
import { Recent } from "./recent";
import { GESTURE_MS, type Scene } from "./scene";

const INK = "#3a2a45";
const PAPER = "#fff8e7";
const GOLD = "#ffe98a";
const BADGE = 16;
const RISE_MS = 140;
const FADE_MS = 200;

export class Signs {
  private readonly icons = new Recent<Picture>(256, release);

  constructor(
    private readonly drawing: Drawing,
    private readonly images: Images,
  ) {}

  /** At the frame's own resolution, whether or not its picture is in. */
  iconBox(name: string): Box {
    const [, , , width, height] = this.patch(name) ?? [0, 0, 0, BADGE, BADGE];
    return { x: 0, y: 0, width, height };
  }

  paintIcon(pen: Pen, name: string): void {
    const patch = this.patch(name);
    const image = patch && this.images[patch[0]];
    if (image) return pen.drawImage(image, -patch[1], -patch[2]);
    const { width, height } = this.iconBox(name);
    pen.scale(width / BADGE, height / BADGE);
    paintBadge(pen, name);
  }

  private patch(name: string): Patch | undefined {
    const patch = this.drawing.frames[name];
    return Array.isArray(patch) ? patch : undefined;
  }

  /** Paints the figure's sign, one tile high, if it has one. Returns the top of whatever is highest. */
  paintOver(pen: Pen, placed: Placed, { time, reducedMotion }: Scene): number {
    const { emote, card, dozing, moving } = placed.figure;
    const size = this.drawing.tile_size;
    let sign: { name: string; age: number };
    if (showing(card, time) && !(showing(emote, time) && emote.since > card.since)) {
      sign = { name: `card_${card.name}`, age: time - card.since };
    } else if (showing(emote, time)) {
      sign = { name: `emote_${emote.name}`, age: time - emote.since };
    } else if (dozing && !moving) {
      sign = { name: "doze", age: RISE_MS };
    } else {
      return placed.top;
    }
    const icon = this.icons.get(sign.name, () =>
      paintOnce(this.iconBox(sign.name), (on) => this.paintIcon(on, sign.name)),
    );
    const width = Math.round((size * icon.width) / icon.height);
    const top = placed.top - size - 1;
    const sunk = reducedMotion ? 0 : Math.max(0, 1 - sign.age / RISE_MS) * 5 + (Math.floor(time / 550) % 2);
    pen.globalAlpha = placed.alpha * Math.min(1, (GESTURE_MS - sign.age) / FADE_MS);
    pen.drawImage(icon, placed.x - (width >> 1), top + Math.round((sunk * size) / 16), width, size);
    pen.globalAlpha = 1;
    return top;
  }

  /** Four corners round the tapped tile, which close in and then pulse. */
  paintMarker(pen: Pen, { marker, time, reducedMotion }: Scene): void {
    if (!marker) return;
    const size = this.drawing.tile_size;
    const dot = Math.max(1, Math.round(size / 16));
    const age = time - marker.since;
    const spread = reducedMotion ? 0 : Math.max(0, 3 - Math.floor(age / 40)) - (Math.floor(age / 360) % 2);
    const near = (1 - spread) * dot;
    const arm = 3 * dot;
    for (const [colour, rim] of [
      [INK, dot],
      [GOLD, 0],
    ] as const) {
      pen.fillStyle = colour;
      const [x, y] = [marker.x * size - rim, marker.y * size - rim];
      for (const across of [near, size - near - dot]) {
        for (const along of [near, size - near - arm]) {
          pen.fillRect(x + along, y + across, arm + 2 * rim, dot + 2 * rim);
          pen.fillRect(x + across, y + along, dot + 2 * rim, arm + 2 * rim);
        }
      }
    }
  }
}

/** For a town without this icon: a card or a disc with the name's initial. */
function paintBadge(pen: Pen, name: string): void {
  for (const [colour, inset] of [
    [INK, 0],
    [PAPER, 1],
  ] as const) {
    pen.fillStyle = colour;
    if (name.startsWith("card_")) pen.fillRect(2 + inset, inset, 12 - 2 * inset, 16 - 2 * inset);
    else fillOval(pen, 8, 8, 8 - inset, 8 - inset);
  }
  const [initial = "?"] = name === "doze" ? "z" : name.replace(/^(emote|card)_/, "").toUpperCase();
  Object.assign(pen, { fillStyle: INK, font: "bold 10px sans-serif", textAlign: "center" });
  pen.fillText(initial, 8, 12, 10);
}
