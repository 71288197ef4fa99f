import type { Plaza } from "../../../sdk/src/index.js";
import { hasOwn } from "../../../sdk/src/own.js";
import type { PageOptions } from "../options.js";

/** Tells the host what happens, and opens its screens. */
export function tellHost(plaza: Plaza, { doors = {}, onStatus, onDoor, onReport, onUnlock }: PageOptions): void {
  const tellStatus = (): void => {
    const { status, reason, detail, bannedUntil, room } = plaza;
    onStatus?.(status, { reason, detail, until: bannedUntil?.getTime(), room: status === "ended" ? undefined : room });
  };
  let visit = 0;
  plaza.on("status", tellStatus);
  plaza.on("room", tellStatus);
  plaza.on("status", (status) => {
    const thisVisit = ++visit;
    const door = status === "inside" ? plaza.door?.name : undefined;
    if (door === undefined) return;
    // A screen that ends late must not undo a `close`, or cut a later visit short.
    const stepOut = (): void => void (visit === thisVisit && plaza.rejoin());
    if (hasOwn(doors, door)) Promise.resolve().then(doors[door]).then(stepOut, stepOut);
    onDoor?.(door);
  });
  plaza.on("reported", (report) => onReport?.(report));
  plaza.on("unlocked", (line) => onUnlock?.(line));
  tellStatus();
}
