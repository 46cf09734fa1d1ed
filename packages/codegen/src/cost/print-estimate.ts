import { printable } from "../text.js";
import type { Estimate } from "./estimate.js";
import { assumptionsOf, billGrid, type Grid, methodOf, requestGrid, storeGrid } from "./summary.js";

function linesOf({ head, rows, textColumns }: Grid): string[] {
  const all = [head, ...rows];
  const widths = head.map((_, column) => Math.max(...all.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string =>
    cell[textColumns.includes(column) ? "padEnd" : "padStart"](widths[column] ?? 0);
  return all.map((row) => row.map(pad).join("  ").trimEnd());
}

/** An estimate as `sparsely cost` prints it. */
export function printEstimate(estimate: Estimate): string {
  const assumptions = assumptionsOf(estimate);
  const blocks = [
    linesOf(requestGrid(estimate.requests.filter((it) => estimate.ratesAssumed || !it.assumed))),
    linesOf(storeGrid(estimate)),
    linesOf(billGrid(estimate)),
    estimate.unmeasured.map(({ name, reason }) => `Left out: ${name}, since ${reason}`),
    assumptions.length ? [...assumptions, "A workload file gives the real ones: see docs/cost.md."] : [],
    methodOf(estimate),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join("\n"))
    .join("\n\n");
}
