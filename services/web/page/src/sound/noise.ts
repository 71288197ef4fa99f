// The raw stuff of water and footsteps.

/** Half the usual rate is plenty for sounds this soft, and halves the work of making them. */
const RATE = 22_050;

function buffer(context: BaseAudioContext, seconds: number, fill: (samples: Float32Array) => void): AudioBuffer {
  const made = context.createBuffer(1, Math.round(seconds * RATE), RATE);
  fill(made.getChannelData(0));
  return made;
}

export function hiss(context: BaseAudioContext): AudioBuffer {
  return buffer(context, 3.7, (samples) => {
    for (let n = 0; n < samples.length; n++) samples[n] = 2 * Math.random() - 1;
  });
}

/** Short notes that rise as they fade, as a drop's bubble does. They wrap round, so the loop has no seam. */
export function drips(context: BaseAudioContext): AudioBuffer {
  const seconds = 5.3;
  return buffer(context, seconds, (samples) => {
    for (let drip = 0; drip < 30 * seconds; drip++) {
      const start = Math.floor(Math.random() * samples.length);
      const hertz = 500 * 4 ** Math.random();
      const loudness = 0.15 + 0.85 * Math.random() ** 3;
      const length = Math.round((RATE * 30) / hertz);
      for (let n = 0; n < length; n++) {
        const age = n / length;
        const turns = 30 * age * (1 + 0.2 * age);
        const swell = Math.min(1, 10 * age) * (1 - age) ** 3;
        samples[(start + n) % samples.length] += loudness * swell * Math.sin(2 * Math.PI * turns);
      }
    }
  });
}
