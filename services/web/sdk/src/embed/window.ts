// What `mountPlaza` needs from a browser, typed here so that the package's types need no DOM.

export interface Frame {
  src: string;
  title: string;
  allow: string;
  readonly style: { cssText: string; visibility: string; display: string };
  readonly contentWindow: { postMessage(message: unknown, origin: string): void } | null;
  addEventListener(type: "load", listener: () => void): void;
  focus(options: { preventScroll: boolean }): void;
  remove(): void;
}

export interface MessageEvent {
  readonly origin: string;
  readonly source: unknown;
  readonly data: unknown;
}

interface Heard {
  message: MessageEvent;
  online: unknown;
  visibilitychange: unknown;
  storage: { readonly key: string | null };
}

interface Window {
  /** `null`, as text, for a file or a sandboxed frame. */
  readonly origin: string;
  readonly document: {
    createElement(tag: "iframe"): Frame;
    readonly activeElement: unknown;
    readonly body: unknown;
    readonly hidden: boolean;
  };
  readonly console: { error(error: unknown): void };
  readonly URL: new (url: string) => { origin: string };
  fetch(url: string): Promise<{ ok: boolean; status: number; blob(): Promise<{ size: number; type: string }> }>;
  addEventListener<Type extends keyof Heard>(type: Type, listener: (event: Heard[Type]) => void): void;
  removeEventListener<Type extends keyof Heard>(type: Type, listener: (event: Heard[Type]) => void): void;
}

export const window = globalThis as unknown as Window;
