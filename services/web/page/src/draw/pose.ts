// Chooses what a figure is doing and which frame shows it.

import { GESTURE_MS, type Gesture, type SceneFigure } from "./scene";
import { SIDE_OF, type FrameSet, type Side, type State } from "./sprites";

/** A runner's cycle covers this many body heights; a walker's covers one. */
export const RUN_CYCLE = 1.5;
/** In tiles. A longer move between two frames is a jump to a new place, not a stride. */
const JUMP = 2;
const GESTURE_BEAT_MS = 240;
const DOZE_BEAT_MS = 1100;
const GLANCE_MS = 700;
const LOOK_EVERY_MS = 7000;

/** One figure's progress through its walk cycle, and how long it has stood. */
export class Stride {
  /** From 0 up to 1. Only the fraction is kept, so uptime costs no precision. */
  phase = 0;
  stillSince: number;
  private x: number;
  private y: number;

  constructor(figure: SceneFigure, time: number) {
    this.x = figure.x;
    this.y = figure.y;
    this.stillSince = time;
  }

  /** `height` is the figure's, in tiles. */
  advance(figure: SceneFigure, height: number, time: number): void {
    const distance = Math.hypot(figure.x - this.x, figure.y - this.y);
    if (distance < JUMP) this.phase = (this.phase + distance / (height * (figure.running ? RUN_CYCLE : 1))) % 1;
    this.x = figure.x;
    this.y = figure.y;
    if (figure.moving) this.stillSince = time;
  }
}

export interface Pose {
  side: Side;
  state: State;
  /** For walking and running, the share of the cycle. Otherwise a count of frames. */
  at: number;
  /** In tiles above the ground. */
  lift: number;
}

export function standing(side: Side): Pose {
  return { side, state: "idle", at: 0, lift: 0 };
}

/** Emotes that a town adds get `cheer`. */
const EMOTE_STATES = new Map<string, State>([
  ["wave", "reach"],
  ["heart", "land"],
  ["think", "idle"],
  ["wow", "jump"],
  ["laugh", "land"],
]);

export function showing(gesture: Gesture | undefined, time: number): gesture is Gesture {
  return gesture !== undefined && time >= gesture.since && time < gesture.since + GESTURE_MS;
}

export function poseOf(figure: SceneFigure, stride: Stride, time: number, reducedMotion: boolean): Pose {
  const side = SIDE_OF[figure.facing];
  if (figure.moving) return { side, state: figure.running ? "run" : "walk", at: stride.phase, lift: 0 };
  // Whoever sits keeps their seat, and only the icon over their head shows an emote or a doze.
  if (figure.sitting) return { side, state: "sit", at: 0, lift: 0 };
  const beats = (ms: number, beat: number): number => (reducedMotion ? 0 : Math.floor(ms / beat));
  if (showing(figure.emote, time)) {
    const age = time - figure.emote.since;
    const state = EMOTE_STATES.get(figure.emote.name) ?? "cheer";
    if (state === "idle") return { side: "toward", state, at: beats(age, GLANCE_MS), lift: 0 };
    const hops = !reducedMotion && (state === "cheer" || state === "jump") && age < 4 * GESTURE_BEAT_MS;
    const lift = hops ? Math.abs(Math.sin((age / GESTURE_BEAT_MS / 2) * Math.PI)) / 4 : 0;
    return { side: "toward", state, at: beats(age, GESTURE_BEAT_MS), lift };
  }
  if (showing(figure.card, time)) return { side: "toward", state: "reach", at: 0, lift: 0 };
  if (figure.dozing) return { side: "toward", state: "crouch", at: beats(time, DOZE_BEAT_MS), lift: 0 };
  // Each figure keeps its own interval, or a crowd would turn its heads as one.
  const every = LOOK_EVERY_MS + (hash(figure.key) % LOOK_EVERY_MS);
  const looking = time - stride.stillSince - every / 2;
  return { side, state: "idle", at: looking < 0 ? 0 : beats(looking % every, GLANCE_MS), lift: 0 };
}

const GAITS: readonly State[] = ["walk", "run", "climb"];

export function frameIndex(set: FrameSet, pose: Pose): number {
  const count = set.frames.length;
  // A stand-in of another kind holds its first frame: nobody should march on the spot.
  if (GAITS.includes(pose.state) !== GAITS.includes(set.state)) return 0;
  if (GAITS.includes(pose.state)) return Math.floor(pose.at * count + 1e-6) % count;
  // The idle frames after the first are the look-around, played once through.
  if (set.state === "idle") return pose.state === "idle" && pose.at < count ? pose.at : 0;
  return pose.at % count;
}

export function hash(text: string): number {
  let sum = 2166136261;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 16777619);
  return sum >>> 0;
}
