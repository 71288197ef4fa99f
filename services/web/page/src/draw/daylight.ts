// The light of each day-part, and the slow change from one to the next.

import type { DayPart } from "../../../sdk/src/protocol";
import { mix, type Rgb } from "./colour";

export interface Daylight {
  /** Multiplies the picture. */
  tint: Rgb;
  /** From 0 to 1: how strong the pools of light are. */
  lamps: number;
  /** From 0 to 1: how much of the glow plane shows. */
  glow: number;
}

export const DAYLIGHT: Record<DayPart, Daylight> = {
  morning: { tint: [255, 238, 226], lamps: 0, glow: 0 },
  day: { tint: [255, 255, 255], lamps: 0, glow: 0 },
  evening: { tint: [232, 188, 184], lamps: 0.7, glow: 1 },
  night: { tint: [98, 110, 184], lamps: 1, glow: 1 },
};

export const CHANGE_MS = 4000;
/** A change this soon is the page learning the hour, not the hour passing. */
const ARRIVING_MS = 5000;

export class Sky {
  private change: { from: Daylight; to: DayPart; since: number } | undefined;
  private opened: number | undefined;

  at(dayPart: DayPart, time: number): Daylight {
    const to = DAYLIGHT[dayPart];
    if (time - (this.opened ??= time) < ARRIVING_MS) this.change = undefined;
    if (this.change?.to !== dayPart) {
      this.change = { from: this.change ? this.at(this.change.to, time) : to, to: dayPart, since: time };
    }
    const { from, since } = this.change;
    const share = (time - since) / CHANGE_MS;
    if (from === to || share >= 1 || share < 0) return to;
    const between = (a: number, b: number): number => a + (b - a) * share;
    return {
      tint: mix(from.tint, to.tint, share),
      lamps: between(from.lamps, to.lamps),
      glow: between(from.glow, to.glow),
    };
  }
}
