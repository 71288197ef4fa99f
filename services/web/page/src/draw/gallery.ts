// A town's picture files. Their bytes are kept, since a decoded picture can lose its pixels.

import type { Drawing } from "../../../sdk/src/protocol";
import type { Images, Sheet } from "./canvas";
import { Download } from "./download";

interface File {
  download: Download;
  bytes?: Blob | undefined;
  sheet?: Sheet;
}

async function decode(bytes: Blob): Promise<Sheet> {
  try {
    // A colour profile would nudge the greys that dyeing looks for.
    return await createImageBitmap(bytes, { colorSpaceConversion: "none" });
  } catch {
    // An element takes what a bitmap can't be made of, and needs nothing that an old browser lacks.
    const [image, src] = [new Image(), URL.createObjectURL(bytes)];
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src })).finally(() =>
      URL.revokeObjectURL(src),
    );
    return image;
  }
}

export class Gallery {
  private readonly files = new Map<string, File>();
  private readonly lists = new WeakMap<Drawing, Images>();

  constructor(private readonly artUrl: (path: string) => string) {}

  /** Resolves, after one try at each, to whether all of a drawing's pictures are in. */
  async load({ images }: Drawing, now: number): Promise<boolean> {
    return (await Promise.all(images.map((path) => this.file(path).download.load(now)))).every(Boolean);
  }

  /** For each frame that shows this drawing. */
  want({ images }: Drawing, now: number): void {
    for (const path of images) this.file(path).download.want(now);
  }

  /** The same list until one of its pictures changes, so whatever was made from another list is out of date. */
  images(drawing: Drawing): Images {
    const last = this.lists.get(drawing);
    if (last?.every((sheet, i) => sheet === this.file(drawing.images[i]).sheet)) return last;
    const list = drawing.images.map((path) => this.file(path).sheet);
    this.lists.set(drawing, list);
    return list;
  }

  /** Each picture is decoded afresh when it is next wanted. */
  forgetPixels(): void {
    for (const { download } of this.files.values()) download.forget();
  }

  private file(path: string): File {
    const known = this.files.get(path);
    if (known) return known;
    const file: File = { download: new Download((signal) => this.fill(file, path, signal)) };
    this.files.set(path, file);
    return file;
  }

  private async fill(file: File, path: string, signal: AbortSignal): Promise<void> {
    try {
      if (!file.bytes) {
        const response = await fetch(this.artUrl(path), { credentials: "omit", signal });
        if (!response.ok) throw new Error(`it answered ${response.status}`);
        file.bytes = await response.blob();
      }
      file.sheet = await decode(file.bytes);
    } catch (cause) {
      file.bytes = undefined;
      console.warn(`The town's picture ${path} did not load, and will be tried again.`, cause);
      throw cause;
    }
  }
}
