import type { Account } from "./account.js";
import type { Outbox } from "./outbox.js";
import { isCollectorId } from "./profile.js";
import type { Stage } from "./stage.js";

/** Keeps the profile's hides, the stage's and the server's the same. `changed` is to act on a change at once. */
export class Hides {
  constructor(
    private readonly account: Account,
    private readonly stage: Stage,
    private readonly outbox: Outbox,
    private readonly changed: () => void,
  ) {}

  add(id: string, handle: string, namesake: number | undefined): void {
    const who = this.stage.who(id);
    if (!isCollectorId(id) || (who && who.kind !== "collector")) {
      throw new RangeError(`"${id}" is not another collector's id.`);
    }
    this.account.profile.hide({ id, handle: who?.handle ?? handle, namesake: who?.namesake ?? namesake });
    this.sync();
  }

  remove(id: string): void {
    this.account.profile.update((own) => (own.hidden = own.hidden.filter((hidden) => hidden.id !== id)));
    this.sync();
  }

  /** Only the server can tell whose walk an echo is, so after a new hide none plays until it has heard. */
  sync(): void {
    const ids = this.account.profile.current.hidden.map(({ id }) => id);
    const added = ids.some((id) => !this.stage.hidden.has(id));
    if (!added && ids.length === this.stage.hidden.size) return;
    this.stage.hidden = new Set(ids);
    if (added) this.stage.echoes.set([]);
    this.outbox.latest({ t: "hide", ids });
    this.changed();
  }
}
