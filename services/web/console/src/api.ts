// The operator API, as /v1/openapi.json describes it.

export interface Collector {
  id: string;
  handle: string;
}

export type SanctionKind = "mute" | "ban";
export type ReportStatus = "open" | "actioned" | "dismissed";

export interface Sanction {
  collector: Collector;
  kind: SanctionKind;
  since: number;
  until: number;
  reason: string | null;
}

export interface CollectorNow extends Collector {
  room: string | null;
  sanction: Sanction | null;
}

export interface Report {
  id: string;
  at: number;
  reason: string;
  room: string;
  reporter: Collector | null;
  reported: Collector | null;
  deeds: { at: number; text: string }[];
  status: ReportStatus;
}

export interface Case {
  collector: Collector | null;
  sanction: Sanction | null;
  reporters: number;
  open: string[];
  reports: Report[];
  closed_reports: number;
  sanctions_given: number;
}

export interface AuditEntry {
  at: number;
  by: string;
  action: SanctionKind | "lift" | "kick" | "erase" | "notice" | `report_${"actioned" | "dismissed" | "reopened"}`;
  collector: Collector | null;
  until: number | null;
  detail: string | null;
}

export interface Overview {
  town: string;
  key: string;
  report_days: number | null;
  open_reports: number;
  sanctions: number;
  events_waiting: number;
  fault: string | null;
}

export interface Status {
  nodes: { address: string; rooms: number; collectors: number; draining: boolean }[];
  rooms: { name: string; zone: string; node: string; collectors: number }[];
}

type Paged<Name extends string, Item> = Record<Name, Item[]> & { next: string | null };
type Query = Record<string, string | undefined>;

/** Longer than a server takes to find that its store is down, and to say so. */
const ANSWER_WITHIN_MS = 30_000;

export class WrongKey extends Error {}

const at = (who: string): string => `v1/collectors/${encodeURIComponent(who)}`;

function listing(name: string, query: Query): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return `v1/${name}?${new URLSearchParams([["limit", "50"], ...given])}`;
}

export class Api {
  readonly #authorization: string;

  constructor(key: string) {
    // A header is bytes, and the server reads them as UTF-8.
    this.#authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}`;
  }

  overview = () => this.#call<Overview>("GET", "v1/overview");
  status = () => this.#call<Status>("GET", "status");
  queue = () => this.#call<{ cases: Case[]; total: number }>("GET", "v1/queue");
  reports = (query: Query) => this.#call<Paged<"reports", Report>>("GET", listing("reports", query));
  sanctions = (query: Query) => this.#call<Paged<"sanctions", Sanction>>("GET", listing("sanctions", query));
  audit = (query: Query) => this.#call<Paged<"entries", AuditEntry>>("GET", listing("audit", query));
  notices = () => this.#call<{ notices: { name: string; text: string }[] }>("GET", "v1/notices");
  find = (who: string) => this.#call<CollectorNow>("GET", at(who));

  mark = (ids: string[], status: ReportStatus) => this.#call<void>("PATCH", "v1/reports", { ids, status });
  sanction = (who: string, kind: SanctionKind, seconds: number, reason: string | null) =>
    this.#call<Sanction>("PUT", `${at(who)}/sanction`, { kind, seconds, reason });
  lift = (who: string) => this.#call<void>("DELETE", `${at(who)}/sanction`);
  kick = (who: string) => this.#call<void>("POST", `${at(who)}/kick`);
  erase = (who: string) => this.#call<{ reports: number }>("DELETE", at(who));
  showNotice = (notice: string) => this.#call<void>("POST", "v1/notices", { notice });

  async #call<T>(method: string, path: string, body?: object): Promise<T> {
    const answer = await fetch(path, {
      method,
      headers: { authorization: this.#authorization, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    }).catch(() => {
      throw new Error(`the server did not answer${method === "GET" ? "" : ", so this may or may not have been done"}`);
    });
    if (answer.status === 401) throw new WrongKey("the server does not have that key");
    if (answer.status === 204) return undefined as T;
    const read = (await answer.json().catch(() => undefined)) as (T & { error?: string }) | undefined;
    if (answer.ok && read) return read;
    throw new Error(read?.error ?? `the answer, with status ${answer.status}, was not Plaza's`);
  }
}
