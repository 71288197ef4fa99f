import { CLEAR, LETTERS, stepped, type Colour, type Key } from "./palette";

/** A colour, or one for each pixel. `CLEAR` leaves the pixel as it was. */
export type Paint = Colour | ((x: number, y: number) => Colour);

export class Picture {
  readonly pixels: Uint32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint32Array(width * height);
  }

  get(x: number, y: number): Colour {
    return this.holds(x, y) ? this.pixels[y * this.width + x] : CLEAR;
  }

  set(x: number, y: number, colour: Colour): this {
    [x, y] = [Math.floor(x), Math.floor(y)];
    if (colour !== CLEAR && this.holds(x, y)) this.pixels[y * this.width + x] = colour;
    return this;
  }

  /** A paint function is given places within the rectangle. */
  rect(left: number, top: number, width: number, height: number, paint: Paint): this {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) this.set(left + x, top + y, typeof paint === "number" ? paint : paint(x, y));
    }
    return this;
  }

  fill(paint: Paint): this {
    return this.rect(0, 0, this.width, this.height, paint);
  }

  /** A paint function is given places from -1 to 1 across the oval, then the pixel's own. */
  oval(
    cx: number,
    cy: number,
    rx: number,
    ry: number,
    paint: Colour | ((u: number, v: number, x: number, y: number) => Colour),
  ): this {
    return this.fill((x, y) => {
      const [u, v] = [(x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry];
      if (u * u + v * v > 1) return CLEAR;
      return typeof paint === "number" ? paint : paint(u, v, x, y);
    });
  }

  line(x0: number, y0: number, x1: number, y1: number, colour: Colour): this {
    const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
    for (let i = 0; i <= steps; i++)
      this.set(x0 + ((x1 - x0) * i) / steps + 0.5, y0 + ((y1 - y0) * i) / steps + 0.5, colour);
    return this;
  }

  put(other: Picture, left: number, top: number): this {
    return this.rect(left, top, other.width, other.height, (x, y) => other.get(x, y));
  }

  /** Moves what is there along its own ramp: down for shade, up for light. */
  shade(left: number, top: number, width: number, height: number, steps = -1): this {
    return this.rect(left, top, width, height, (x, y) => stepped(this.get(left + x, top + y), steps));
  }

  map(change: (colour: Colour, x: number, y: number) => Colour): Picture {
    return new Picture(this.width, this.height).fill((x, y) => change(this.get(x, y), x, y));
  }

  mirrored(): Picture {
    return this.map((_, x, y) => this.get(this.width - 1 - x, y));
  }

  /** With a line all round, each pixel of it the darkest tone of what it touches. */
  outlined(darkest: (touched: Colour) => Colour = (touched) => stepped(touched, -4)): Picture {
    return this.map((colour, x, y) => {
      const touched = this.get(x, y - 1) || this.get(x - 1, y) || this.get(x + 1, y) || this.get(x, y + 1);
      return colour || (touched && darkest(touched));
    });
  }

  /** One pixel larger on each side, to hold the outline. */
  edged(): Picture {
    return new Picture(this.width + 2, this.height + 2).put(this, 1, 1).outlined();
  }

  /** The first row and column with paint in them, and the column after the last. Null if there is none. */
  span(): { top: number; left: number; right: number } | null {
    const painted = [...this.pixels.keys()].filter((i) => this.pixels[i] !== CLEAR);
    const columns = painted.map((i) => i % this.width);
    return painted.length
      ? { top: Math.floor(painted[0] / this.width), left: Math.min(...columns), right: Math.max(...columns) + 1 }
      : null;
  }

  /** The same for equal pictures, and for no others. */
  fingerprint(): string {
    return `${this.width} ${Buffer.from(this.pixels.buffer).toString("base64")}`;
  }

  private holds(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}

/** The rows of a picture typed as text, one to a word. */
export function rowsOf(text: string): string[] {
  const rows = text.trim().split(/\s+/);
  const odd = rows.find((row) => row.length !== rows[0].length);
  if (odd) throw new Error(`The row ${odd} is not as long as ${rows[0]}, the first of its picture.`);
  return rows;
}

export function typed(text: string, key: Key = {}): Picture {
  const rows = rowsOf(text);
  return new Picture(rows[0].length, rows.length).fill((x, y) => {
    const letter = rows[y][x];
    const colour = letter === "." ? CLEAR : (key[letter] ?? LETTERS[letter]);
    if (colour === undefined) throw new Error(`The letter ${letter} in the row ${rows[y]} has no colour.`);
    return colour;
  });
}

/** From 0 up to 1, and always the same for the same whole numbers. */
export function chance(...seeds: number[]): number {
  let h = 0x9e3779b9;
  for (const seed of seeds) {
    h = Math.imul(h ^ seed, 0x85ebca6b);
    h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
    h ^= h >>> 16;
  }
  return (h >>> 0) / 2 ** 32;
}

export function pick<T>(choices: readonly T[], ...seeds: number[]): T {
  return choices[Math.floor(chance(...seeds) * choices.length)];
}

export function times<T>(count: number, make: (i: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make(i));
}
