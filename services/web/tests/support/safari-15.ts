/** Runs in the page, ahead of its scripts. It takes away what Safari gained after 15.0. */
export function becomeSafari15(): void {
  const newer: Record<string, string> = {
    globalThis: `structuredClone BroadcastChannel OffscreenCanvas OffscreenCanvasRenderingContext2D HTMLDialogElement
      requestIdleCallback reportError CompressionStream DecompressionStream Iterator`,
    Object: "hasOwn groupBy",
    Map: "groupBy",
    Promise: "withResolvers try",
    Array: "fromAsync",
    URL: "canParse parse",
    Intl: "supportedValuesOf DurationFormat",
    AbortSignal: "timeout any",
    "AbortSignal.prototype": "reason throwIfAborted",
    "Array.prototype": "at findLast findLastIndex toReversed toSorted toSpliced with",
    "Uint8Array.__proto__.prototype": "at findLast findLastIndex toReversed toSorted with",
    "Iterator.prototype": "map filter take drop flatMap reduce toArray forEach some every find",
    "String.prototype": "at isWellFormed toWellFormed",
    "Set.prototype": "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom",
    "URLSearchParams.prototype": "size",
    "Crypto.prototype": "randomUUID",
    "Navigator.prototype": "locks storage userActivation wakeLock permissions audioSession",
    "Screen.prototype": "orientation",
    "Document.prototype": "startViewTransition adoptedStyleSheets",
    "Element.prototype": "checkVisibility computedStyleMap",
    "HTMLElement.prototype": "inert popover showPopover hidePopover togglePopover",
    "CanvasRenderingContext2D.prototype": "roundRect reset filter isContextLost createConicGradient letterSpacing",
    "Path2D.prototype": "roundRect",
  };
  type Owner = Record<string, unknown> | undefined;
  const find = (path: string) => path.split(".").reduce((owner, name) => owner?.[name] as Owner, globalThis as Owner);
  const owners = Object.entries(newer).map(([path, names]) => ({ owner: find(path), names: names.split(/\s+/) }));
  for (const { owner, names } of owners) for (const name of names) delete owner?.[name];
}
