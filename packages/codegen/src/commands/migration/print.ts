import type { Destination, Finding, Plan, Report, TablePlan } from "sparsely/migrate";
import { printable } from "../../text.js";

const HEADINGS: Record<Finding["kind"], string> = {
  invalid: "Items that do not fit their schema",
  missingKey: "Items that lack an index key",
  staleKey: "Items with a stale index key",
  missingGuard: "Unique values with no guard",
  orphanedGuard: "Orphaned guards",
  duplicate: "Duplicates of a unique value",
  unknown: "Items of no known entity",
  outdated: "Items that the rewrite would change",
  failed: "Items that could not be checked or changed",
};

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Keys and messages hold the text of items, which must not drive the terminal. */
function asText(lines: readonly string[]): string {
  return lines.map(printable).join("\n");
}

export function formatDestination({ region, endpoint }: Destination): string {
  return `Target: ${endpoint ?? "AWS"}, region ${region}`;
}

function tableLines({ table, arn, steps, blockers, notes }: TablePlan): string[] {
  return [
    "",
    `Table ${table}${arn ? ` (${arn})` : ""}`,
    ...blockers.flatMap(({ problem, wayRound }) => [`  Cannot be done in place: ${problem}`, `    ${wayRound}`]),
    ...steps.map(({ summary }, at) => `  ${at + 1}. ${summary}`),
    ...(steps.length + blockers.length ? [] : ["  Nothing to do."]),
    ...notes.map((note) => `  Note: ${note}`),
  ];
}

export function formatPlan({ destination, tables }: Plan): string {
  return asText([formatDestination(destination), ...tables.flatMap(tableLines)]);
}

export function formatReport({ table, read, repaired, counts, findings }: Report): string {
  const done = `${formatCount(read)} read${repaired ? `, ${formatCount(repaired)} repaired` : ""}`;
  const lines = ["", `Table ${table}: ${done}${findings.length ? "" : ", nothing wrong"}.`];
  for (const [kind, heading] of Object.entries(HEADINGS)) {
    const count = counts[kind as Finding["kind"]] ?? 0;
    const listed = findings.filter((finding) => finding.kind === kind);
    if (count) lines.push(`  ${heading}: ${formatCount(count)}`);
    for (const { entity, key, message } of listed)
      lines.push(`    ${entity ? `${entity} ` : ""}${JSON.stringify(key)}: ${message}`);
    if (count > listed.length) lines.push(`    and ${formatCount(count - listed.length)} more (see --max-findings)`);
  }
  return asText(lines);
}
