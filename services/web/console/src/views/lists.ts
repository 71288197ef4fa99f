// Reports, sanctions and the audit trail, newest first.

import type { AuditEntry, Report, ReportStatus, Sanction } from "../api.js";
import { action, badge, type Desk, el, evidence, paged, row, sanctionBadge, time, titled, who } from "../parts.js";
import type { View } from "../parts.js";
import { count, date } from "../words.js";

const ACTIONS: Record<AuditEntry["action"], string> = {
  mute: "Muted",
  ban: "Banned",
  lift: "Lifted a sanction",
  kick: "Kicked",
  erase: "Erased a collector",
  notice: "Showed a notice",
  report_actioned: "Acted on a report",
  report_dismissed: "Dismissed a report",
  report_reopened: "Reopened a report",
};

function reportCard(desk: Desk, report: Report): HTMLElement {
  const header = el("header", { className: "row" });
  const show = (status: ReportStatus): HTMLElement => {
    const [label, next] = status === "open" ? (["Dismiss", "dismissed"] as const) : (["Reopen", "open"] as const);
    const change = action(label, "apart", async () => {
      await desk.api.mark([report.id], next);
      show(next).focus();
    });
    const about = el("h2", {}, "About ", who(report.reported));
    header.replaceChildren(about, badge(titled(status), status === "open" ? "mute" : ""), change);
    return change;
  };
  show(report.status);
  return el("article", { className: "card" }, header, evidence(report));
}

export function reportList(desk: Desk, ifNone: string, filter = {}): Promise<HTMLElement> {
  const page = async (before?: string) => {
    const { reports, next } = await desk.api.reports({ ...filter, before });
    return { items: reports.map((report) => reportCard(desk, report)), next };
  };
  return paged({ page, ifNone });
}

export function auditList({ api, overview }: Desk, collector?: string): Promise<HTMLElement> {
  const line = (entry: AuditEntry): HTMLElement =>
    row(
      time(entry.at),
      ACTIONS[entry.action] + (entry.until ? ` until ${date(entry.until)}` : ""),
      entry.collector ? who(entry.collector) : "",
      el(entry.until ? "bdi" : "code", {}, entry.detail ?? ""),
      el("code", { className: "whole" }, entry.by, entry.by === overview.key && " (you)"),
    );
  const page = async (before?: string) => {
    const { entries, next } = await api.audit({ collector, before });
    return { items: entries.map(line), next };
  };
  return paged({ page, headings: ["When", "What", "To", "Detail", "Key"], ifNone: "Nothing has been done yet." });
}

export async function reports(desk: Desk): Promise<View> {
  const days = desk.overview.report_days;
  return {
    title: "Reports",
    about: days ? `Open and closed. Each is deleted after ${count(days, "day")}.` : "Anonymous reports are not kept.",
    body: [await reportList(desk, "No report is kept.")],
  };
}

export async function sanctions({ api }: Desk): Promise<View> {
  const line = (sanction: Sanction): HTMLElement => {
    const state = sanctionBadge(sanction);
    const lift = action("Lift", "", async () => {
      await api.lift(sanction.collector.id);
      state.replaceWith(badge("Lifted"));
      lift.closest("tr")?.querySelector("a")?.focus();
      lift.style.visibility = "hidden";
    });
    lift.ariaLabel = `Lift the ${sanction.kind} of ${sanction.collector.handle}`;
    return row(who(sanction.collector), state, time(sanction.since), el("bdi", {}, sanction.reason ?? ""), lift);
  };
  const page = async (before?: string) => {
    const { sanctions, next } = await api.sanctions({ before });
    return { items: sanctions.map(line), next };
  };
  const headings = ["Collector", "Sanction", "Since", "Note", ""];
  return {
    title: "Sanctions",
    about: "Mutes and bans in force. Each ends by itself.",
    body: [await paged({ page, headings, ifNone: "Nobody is muted or banned." })],
  };
}

export async function audit(desk: Desk): Promise<View> {
  return {
    title: "Audit trail",
    about: "Everything done here, with plaza admin or through the API, and the key that did it.",
    body: [await auditList(desk)],
  };
}
