// Townspeople hum. Who they are decides the voice and the line's id decides the tune, so no language shows in it.

export interface Voice {
  /** Of the lowest note, in hertz. */
  pitch: number;
  /** From 0, a closed hum, to 1, a reedy one. */
  brightness: number;
  /** Of one note, in seconds. */
  beat: number;
  /** In semitones. Each note slides in from this far off. */
  slide: number;
}

export interface Note {
  hertz: number;
  seconds: number;
}

export interface Tune {
  voice: Voice;
  notes: Note[];
}

/** Pentatonic, in semitones, so that no two notes clash. */
const SCALE = [0, 2, 4, 7, 9];
const LOWEST_PITCH = 165;
/** Picked so that the built-in eight sound unlike one another, with Moss low and slow and Prism high and quick. */
const CASTING = 3558;

export const semitones = (count: number): number => 2 ** (count / 12);

/** Numbers from 0 up to 1, the same for the same seed. */
function dice(seed: string): () => number {
  let state = [...seed].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
}

export function voiceOf(id: string): Voice {
  const roll = dice(`${CASTING} ${id}`);
  return {
    pitch: LOWEST_PITCH * semitones(17 * roll()),
    brightness: roll(),
    beat: 0.085 + 0.06 * roll(),
    slide: 5 * roll() - 3,
  };
}

/** Three to six notes, of which the last is held. */
export function tuneOf(id: string, line: number): Tune {
  const voice = voiceOf(id);
  const roll = dice(`${line} ${id}`);
  const length = 3 + Math.floor(4 * roll());
  const notes = Array.from({ length }, (_, n) => ({
    hertz: voice.pitch * semitones(SCALE[Math.floor(SCALE.length * roll())]),
    seconds: voice.beat * (n === length - 1 ? 2 : roll() < 0.3 ? 1.5 : 1),
  }));
  return { voice, notes };
}

export const secondsOf = ({ notes }: Tune): number => notes.reduce((sum, { seconds }) => sum + seconds, 0);
