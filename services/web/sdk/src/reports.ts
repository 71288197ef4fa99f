import type { Refusal } from "./protocol.js";

const ANSWER_WITHIN_MS = 10_000;

/** `sent` only once the server has taken it. `unreachable` is no connection, a drop, or no answer in ten seconds. */
export type ReportOutcome = "sent" | Refusal | "unreachable";

interface Pending {
  id: string;
  dueAt: number;
  settle(outcome: ReportOutcome): void;
}

/** The reports that wait for the server's answer. It is driven by `tick`. */
export class Reports {
  #pending: Pending[] = [];
  /** A refusal names no report and may overtake an answer, so it waits until the others have had theirs. */
  #refusals: Refusal[] = [];

  sent(id: string, now: number, settle: Pending["settle"]): void {
    this.#pending.push({ id, dueAt: now + ANSWER_WITHIN_MS, settle });
  }

  taken(id: string): void {
    const index = this.#pending.findIndex((report) => report.id === id);
    if (index >= 0) this.#pending.splice(index, 1)[0]?.settle("sent");
    this.#match();
  }

  refused(reason: Refusal): void {
    this.#refusals.push(reason);
    this.#match();
  }

  tick(now: number): void {
    while (this.#pending[0] && this.#pending[0].dueAt <= now) {
      this.#pending.shift()?.settle(this.#refusals.shift() ?? "unreachable");
    }
  }

  /** No answer will come on another socket. */
  dropped(): void {
    const refusals = this.#refusals.splice(0);
    for (const report of this.#pending.splice(0)) report.settle(refusals.shift() ?? "unreachable");
  }

  #match(): void {
    if (this.#refusals.length >= this.#pending.length) this.dropped();
  }
}
