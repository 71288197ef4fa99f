// Writes palette PNGs, which pngjs cannot, and which are a third of the size.

import { deflateSync } from "node:zlib";
import type { Picture } from "./picture";

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value >>> 0);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  let crc = ~0;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return Buffer.concat([word(data.length), body, word(~crc)]);
}

export function encodePng({ width, height, pixels }: Picture): Buffer {
  const palette = [...new Set(pixels)].sort((a, b) => a - b);
  if (palette.length > 256) throw new Error(`A sheet has ${palette.length} colours, and a palette holds 256.`);
  const index = new Map(palette.map((colour, i) => [colour, i]));
  // Each row opens with a zero: no filter.
  const rows = Buffer.alloc((width + 1) * height);
  pixels.forEach((colour, i) => (rows[i + Math.floor(i / width) + 1] = index.get(colour) ?? 0));
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.from([8, 3, 0, 0, 0])])),
    chunk("PLTE", Buffer.concat(palette.map((colour) => word(colour).subarray(0, 3)))),
    chunk("tRNS", Buffer.from(palette.map((colour) => colour & 255))),
    chunk("IDAT", deflateSync(rows, { level: 9 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
