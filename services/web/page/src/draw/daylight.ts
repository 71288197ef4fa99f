// The light of each day-part, outdoors and in, and the slow change from one to the next.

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

type Hours = Record<DayPart, Daylight>;

export const DAYLIGHT: Hours = {
  morning: { tint: [255, 238, 226], lamps: 0, glow: 0 },
  day: { tint: [255, 255, 255], lamps: 0, glow: 0 },
  evening: { tint: [232, 188, 184], lamps: 0.7, glow: 1 },
  night: { tint: [98, 110, 184], lamps: 1, glow: 1 },
};

const OVERCAST: Hours = {
  morning: { tint: [192, 196, 218], lamps: 0.35, glow: 0.8 },
  day: { tint: [186, 200, 228], lamps: 0.25, glow: 0.7 },
  evening: { tint: [164, 154, 190], lamps: 0.85, glow: 1 },
  night: { tint: [88, 102, 170], lamps: 1, glow: 1 },
};

/** A room is never dark: after sunset it turns amber, and is brightest by its lamps. */
const INDOORS: Hours = {
  morning: { tint: [255, 246, 236], lamps: 0, glow: 0 },
  day: DAYLIGHT.day,
  evening: { tint: [236, 204, 186], lamps: 0.8, glow: 1 },
  night: { tint: [186, 146, 150], lamps: 1, glow: 1 },
};

export function hoursOf(indoors: boolean, raining: boolean): Hours {
  return indoors ? INDOORS : raining ? OVERCAST : DAYLIGHT;
}

export const CHANGE_MS = 4000;
/** A change this soon is the page learning the hour, not the hour passing. */
const ARRIVING_MS = 5000;

export class Sky {
  private change: { from: Daylight; to: Daylight; since: number } | undefined;
  private opened: number | undefined;

  /** The next light is shown at once, as after a door. */
  cut(): void {
    this.change = undefined;
  }

  at(dayPart: DayPart, time: number, hours = DAYLIGHT): Daylight {
    return this.toward(hours[dayPart], time);
  }

  private toward(to: Daylight, time: number): Daylight {
    if (time - (this.opened ??= time) < ARRIVING_MS) this.change = undefined;
    if (this.change?.to !== to) {
      this.change = { from: this.change ? this.toward(this.change.to, time) : to, to, since: time };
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
