import { fetchTown, PlazaError } from "./http.js";
import { Plaza } from "./plaza.js";
import type { Options } from "./types.js";

/** Fetches the town and joins it. Rejects with a `PlazaError` if the first try fails; later drops mend themselves. */
export async function connect(server: string, options: Options = {}): Promise<Plaza> {
  const plaza = new Plaza(server, await fetchTown(server, options), options);
  if (plaza.status === "connecting") {
    await new Promise<void>((settled) => {
      const stop = plaza.on("status", () => {
        // Being told to wait one's turn is no failure.
        if (plaza.status === "connecting" && (!plaza.reason || plaza.reason === "too_fast")) return;
        stop();
        settled();
      });
    });
  }
  const { reason, detail, bannedUntil } = plaza;
  // Under 13 is no failure: the host still needs the handle.
  if (!reason || reason === "under_age") return plaza;
  plaza.close();
  const message = `Could not join the plaza at ${server}: ${reason}${detail ? ` (${detail})` : ""}`;
  throw Object.assign(new PlazaError(reason, message), { detail, bannedUntil });
}
