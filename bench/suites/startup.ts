import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { EFFORT, median } from "../harness/race.js";
import { atMost, duration, row, table } from "../harness/report.js";
import { order } from "../models/models.js";
import { writeProject, zodSource } from "../models/sparsely-schema.js";
import { writeApp, writePrunedApp } from "../programs/apps.js";
import type { FirstCall } from "../programs/first-call.js";

const zodAlone = `import * as z from "zod";\nexport const schema = ${zodSource({ map: order.fields })};`;
const prelude = join(writeProject("zod-alone", { "schema.js": zodAlone }), "schema.js");
const script = join(import.meta.dirname, "../programs/first-call.js");
const apps = [
  ...(["Sparsely", "ElectroDB", "OneTable"] as const).map((name) => ({ name, folder: writeApp(name) })),
  { name: "Floor", folder: await writePrunedApp() },
];

const runs: (FirstCall & { name: string })[] = [];
for (let round = 0; round < 11 * EFFORT; round++) {
  for (const { name, folder } of apps) {
    const printed = execFileSync(process.execPath, ["--no-warnings", script, folder, prelude], { encoding: "utf8" });
    runs.push({ name, ...JSON.parse(printed) });
  }
}

function timeOf(name: string, clock: keyof FirstCall): number {
  return median(runs.filter((run) => run.name === name).map((run) => run[clock]));
}

table(
  "Import and first call",
  "A new process imports one entity, unbundled, and puts an item. The clock starts once the SDK has sent a request " +
    `and zod has parsed the item, which with Node's own start take ${duration(timeOf("Sparsely", "beforeWall"))}.`,
  ["Clock", ...apps.map(({ name }) => name), "Share of ElectroDB's (≤ 0.5×)", "The floor's share"],
);
for (const [label, clock] of [
  ["Elapsed", "wall"],
  ["CPU", "cpu"],
] as const) {
  const shares = ["Sparsely", "Floor"].map((name) => atMost(timeOf(name, clock) / timeOf("ElectroDB", clock), 0.5));
  row(label, ...apps.map(({ name }) => duration(timeOf(name, clock))), ...shares);
}
