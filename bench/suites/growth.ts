import { EMULATOR_CHECKS } from "../growth/emulator-checks.js";
import { REPOSITORY_CHECKS } from "../growth/repository-checks.js";
import { race } from "../harness/race.js";
import { atMost, duration, isWanted, row, table } from "../harness/report.js";

/** A logarithm, caches and the collector can double the time per item. What is quadratic shows as 100×. */
const ALLOWANCE = 2;

table(
  "Growth",
  `CPU at a size N and at ten times that size. The limit is ${ALLOWANCE} times the growth of the work itself.`,
  ["Work", "N", "At N", "At 10 N", "Limit", "Growth"],
);

for (const { name, size, constant, prepare } of [...EMULATOR_CHECKS, ...REPOSITORY_CHECKS]) {
  if (!isWanted(name)) continue;
  const contenders = { few: { run: await prepare(size) }, many: { run: await prepare(size * 10) } };
  const { few, many } = await race(contenders, { rounds: 5, roundMs: 60, warmUpMs: 150 });
  const limit = (constant ? 1 : 10) * ALLOWANCE;
  const growth = atMost(many.cpu / few.cpu, limit);
  row(name, size.toLocaleString("en"), duration(few.cpu), duration(many.cpu), `${limit}×`, growth);
}
