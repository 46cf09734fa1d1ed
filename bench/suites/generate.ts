import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { EFFORT, median } from "../harness/race.js";
import { atMost, duration, row, table } from "../harness/report.js";
import { manyModels } from "../models/models.js";
import { generate, schemaSource, writeProject } from "../models/sparsely-schema.js";

const PRINT_CPU = `data:text/javascript,process.on("exit", () => console.log(JSON.stringify(process.cpuUsage())))`;

const projects = [1, 50, 500].map((count) => ({
  count,
  folder: writeProject(`generate-${count}`, { "schema.ts": schemaSource(manyModels(count)) }),
  cpu: [] as number[],
  wall: [] as number[],
}));

for (let round = 0; round < 3 * EFFORT; round++) {
  for (const { count, folder, cpu, wall } of projects) {
    const output = join(folder, "schema.generated.ts");
    rmSync(output, { force: true });
    const start = performance.now();
    const printed = generate(folder, ["--import", PRINT_CPU]);
    wall.push((performance.now() - start) * 1000);
    const { user, system } = JSON.parse(printed.slice(printed.lastIndexOf("{")));
    cpu.push(user + system);
    assert.equal(readFileSync(output, "utf8").match(/interface Order\d+Repository/g)?.length, count);
  }
}

table(
  "`sparsely generate`",
  "The whole command, in a new process. If it is linear, each entity after the first costs as much among 500 as " +
    "among 50.",
  ["Entities", "Elapsed", "CPU", "CPU per added entity", "Against 50 entities (≤ 1.25×)"],
);

const [fixed = 0] = projects.map(({ cpu }) => median(cpu));
const perEntity = projects.map(({ count, cpu }) => (median(cpu) - fixed) / (count - 1));
for (const [at, { count, cpu, wall }] of projects.entries()) {
  const [added = 0, addedBefore = 0] = [perEntity[at], perEntity[at - 1]];
  const growth = at > 1 ? atMost(added / addedBefore, 1.25) : "";
  row(count, duration(median(wall)), duration(median(cpu)), at > 0 ? duration(added) : "", growth);
}
