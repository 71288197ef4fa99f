// Makes each sound out of oscillators and noise. It decides nothing, and works in an offline context too.

import type { Chime } from "./earshot";
import { drips, hiss } from "./noise";
import type { Ground, Levels } from "./surroundings";
import { semitones, type Tune } from "./voices";

/** A band of noise: its middle in hertz, its sharpness, and its gain. */
interface Band {
  hertz: number;
  q: number;
  gain: number;
}

/** A sound's rise and fall, in seconds. */
interface Shape {
  attack: number;
  seconds: number;
}

/** A step is a scuff of noise and, on hard ground, a knock. */
const STEPS: Record<Ground, Shape & { scuff: Band; knock?: { hertz: number; gain: number } }> = {
  stone: {
    attack: 0.005,
    seconds: 0.08,
    scuff: { hertz: 1100, q: 1.2, gain: 0.08 },
    knock: { hertz: 170, gain: 0.02 },
  },
  snow: { attack: 0.035, seconds: 0.17, scuff: { hertz: 750, q: 0.9, gain: 0.035 } },
  wood: { attack: 0.004, seconds: 0.12, scuff: { hertz: 480, q: 3, gain: 0.12 }, knock: { hertz: 230, gain: 0.04 } },
};

/** The lasting sounds are two loops of unlike lengths, so that no pattern comes round. */
const BEDS: Record<keyof Levels, Record<"hiss" | "drips", Band & { speed: number }>> = {
  fountain: {
    hiss: { hertz: 1300, q: 0.7, gain: 0.011, speed: 1 },
    drips: { hertz: 1000, q: 0.5, gain: 0.05, speed: 1 },
  },
  rain: {
    hiss: { hertz: 2400, q: 0.5, gain: 0.014, speed: 0.9 },
    drips: { hertz: 2600, q: 0.7, gain: 0.026, speed: 1.9 },
  },
  roof: {
    hiss: { hertz: 320, q: 1.2, gain: 0.016, speed: 0.3 },
    drips: { hertz: 400, q: 1, gain: 0.012, speed: 0.5 },
  },
};

/** In hertz, one after another. They ring on together, so none is nearer another than a third. */
const CHIMES: Record<Chime, { notes: number[]; gain: number }> = {
  beside: { notes: [587, 880], gain: 0.035 },
  yours: { notes: [587, 880, 740, 1175], gain: 0.045 },
};
const CHIME_BEAT = 0.11;
const BELL: Shape = { attack: 0.008, seconds: 0.7 };
const VOICE_GAIN = 0.05;
/** In seconds. Notes are set this far ahead, since one that starts in the past loses its attack, and clicks. */
const LEAD = 0.02;
/** In seconds, as `setTargetAtTime` takes them: a change is all but over after five. */
const EASE = { bed: 0.15, cut: 0.01 };

export class Synth {
  readonly #noise: Record<"hiss" | "drips", AudioBuffer>;
  readonly #beds = new Map<string, { gain: GainNode; loops: AudioBufferSourceNode[]; level: number }>();
  /** All that is sounding goes through this, so that it can be cut at once. */
  #bus: GainNode;
  #talk: GainNode | undefined;

  constructor(private readonly context: BaseAudioContext) {
    this.#noise = { hiss: hiss(context), drips: drips(context) };
    this.#bus = this.#gain(1, context.destination);
  }

  step(ground: Ground): void {
    const { scuff, knock, ...shape } = STEPS[ground];
    const at = this.context.currentTime + LEAD;
    const vary = semitones(3 * Math.random() - 1.5);
    const envelope = this.#struck(1, at, shape);
    const noise = this.#band(this.#noise.hiss, { ...scuff, hertz: scuff.hertz * vary }, envelope);
    noise.start(at, 3 * Math.random(), shape.seconds);
    if (knock) this.#tone(knock.hertz * vary, at, shape.seconds, this.#gain(knock.gain, envelope));
  }

  chime(kind: Chime): void {
    const { notes, gain } = CHIMES[kind];
    notes.forEach((hertz, n) => {
      const at = this.context.currentTime + LEAD + n * CHIME_BEAT;
      const envelope = this.#struck(gain, at, BELL);
      this.#tone(hertz, at, BELL.seconds, envelope);
      this.#tone(3 * hertz, at, BELL.seconds, this.#gain(0.08, envelope));
    });
  }

  /** The voice of whoever you are talking to. It cuts off the one before. */
  talk(tune: Tune): void {
    this.#talk?.gain.setTargetAtTime(0, this.context.currentTime, EASE.cut);
    this.#talk = this.hum(tune, 1);
  }

  hum({ voice, notes }: Tune, level: number): GainNode {
    const { context } = this;
    const output = this.#gain(level, this.#bus);
    const envelope = this.#gain(0, output);
    const throat = context.createOscillator();
    const overtones = [0, 1, 0.2 + 0.4 * voice.brightness, 0.05 + 0.4 * voice.brightness ** 2, 0.15 * voice.brightness];
    throat.setPeriodicWave(context.createPeriodicWave(new Float32Array(overtones.length), new Float32Array(overtones)));
    throat.connect(envelope);
    let at = context.currentTime + LEAD;
    throat.start(at);
    for (const { hertz, seconds } of notes) {
      throat.frequency.setValueAtTime(hertz * semitones(voice.slide), at);
      throat.frequency.exponentialRampToValueAtTime(hertz, at + 0.4 * seconds);
      envelope.gain.setValueAtTime(0, at);
      envelope.gain.linearRampToValueAtTime(VOICE_GAIN, at + 0.025);
      envelope.gain.linearRampToValueAtTime(0.7 * VOICE_GAIN, at + 0.55 * seconds);
      envelope.gain.linearRampToValueAtTime(0, at + 0.95 * seconds);
      at += seconds;
    }
    throat.stop(at);
    return output;
  }

  /** It may be called each frame: a level that has barely changed costs nothing, and a silent loop does not run. */
  surround(levels: Levels): void {
    for (const name of ["fountain", "rain", "roof"] as const) {
      const level = Math.round(50 * levels[name]) / 50;
      if (level === (this.#beds.get(name)?.level ?? 0)) continue;
      const bed = this.#beds.get(name) ?? this.#startBed(name);
      const now = this.context.currentTime;
      bed.gain.gain.setTargetAtTime((bed.level = level), now, EASE.bed);
      if (level > 0) continue;
      for (const loop of bed.loops) loop.stop(now + 8 * EASE.bed);
      this.#beds.delete(name);
    }
  }

  /** Fades everything out for good, so that nothing left over plays when a suspended context runs again. */
  hush(): void {
    const { context } = this;
    this.surround({ fountain: 0, rain: 0, roof: 0 });
    if (context.state === "running") this.#bus.gain.setTargetAtTime(0, context.currentTime, EASE.cut);
    else this.#bus.disconnect();
    this.#bus = this.#gain(1, context.destination);
  }

  #startBed(name: keyof Levels) {
    const gain = this.#gain(0, this.#bus);
    const loops = (["hiss", "drips"] as const).map((kind) => {
      const loop = this.#band(this.#noise[kind], BEDS[name][kind], gain);
      loop.loop = true;
      loop.playbackRate.value = BEDS[name][kind].speed;
      loop.start();
      return loop;
    });
    const bed = { gain, loops, level: 0 };
    this.#beds.set(name, bed);
    return bed;
  }

  #gain(value: number, into: AudioNode): GainNode {
    const node = this.context.createGain();
    node.gain.value = value;
    node.connect(into);
    return node;
  }

  /** Rises to `peak`, dies away, and ends at exactly nothing. */
  #struck(peak: number, at: number, { attack, seconds }: Shape): GainNode {
    const envelope = this.#gain(0, this.#bus);
    envelope.gain.setValueAtTime(0, at);
    envelope.gain.linearRampToValueAtTime(peak, at + attack);
    envelope.gain.exponentialRampToValueAtTime(peak / 50, at + 0.9 * seconds);
    envelope.gain.linearRampToValueAtTime(0, at + seconds);
    return envelope;
  }

  #tone(hertz: number, at: number, seconds: number, into: AudioNode): void {
    const tone = this.context.createOscillator();
    tone.frequency.value = hertz;
    tone.connect(into);
    tone.start(at);
    tone.stop(at + seconds);
  }

  #band(buffer: AudioBuffer, { hertz, q, gain }: Band, into: AudioNode): AudioBufferSourceNode {
    const source = this.context.createBufferSource();
    const filter = this.context.createBiquadFilter();
    source.buffer = buffer;
    filter.type = "bandpass";
    filter.frequency.value = hertz;
    filter.Q.value = q;
    source.connect(filter).connect(this.#gain(gain, into));
    return source;
  }
}
