// Runs calls on single items: once for each sample, each time on a fresh copy of the tables.
import type { MeterReport } from "sparsely/emulator";
import { applies } from "#core/codec/keys.js";
import { evaluate } from "#core/expression/evaluate.js";
import type { Derived, Entity } from "#core/model/entity-model.js";
import type { Request, Step } from "./calls.js";
import { invoke, type Sample, type Sandbox, type Seeded } from "./sandbox.js";
import { averageUsage, type CallUsage } from "./usage.js";

/** The samples that a call is made on: those that its `on` picks, and that are where it looks. */
export function samplesFor(seeded: Seeded, entity: Entity, { on }: Step, membership?: Derived): Sample[] {
  const { samples = [], problem } = seeded.populations.get(entity) ?? {};
  const where = `entities.${entity.name}.samples`;
  if (problem) throw new Error(`no sample could be derived (${problem}). Give some in ${where}.`);
  const picked = samples.filter(({ stored }) => evaluate(on, stored));
  if (picked.length === 0) throw new Error(`no sample meets its "on". Add one to ${where}.`);
  const reachable = picked.filter(({ stored }) => !membership || applies(membership, stored));
  if (reachable.length > 0) return reachable;
  throw new Error(`no sample has the fields and values that this call finds items by. Add one to ${where}.`);
}

/** Readies the tables for a call, and gives its arguments. */
async function prepare(sandbox: Sandbox, { entity, method, changes }: Step, { item }: Sample): Promise<unknown[]> {
  if (method === "create" || method === "putMany") await sandbox.call([entity.name, "delete"], item);
  if (method === "update" || method === "upsert") return [item, changes];
  if (method === "put" && changes) {
    const changed = await sandbox.fork([entity]).call([entity.name, "update"], item, changes);
    return [entity.version ? { ...changed, [entity.version.name]: item[entity.version.name] } : changed];
  }
  if (method !== "putMany") return [method.endsWith("Many") ? [item] : item];
  // With the version of a stored item, the put of a new one would be a conflict.
  return [[entity.version ? { ...item, [entity.version.name]: undefined } : item]];
}

export async function measureCall(seeded: Seeded, step: Step): Promise<CallUsage> {
  const reports: MeterReport[] = [];
  for (const sample of samplesFor(seeded, step.entity, step, step.unique)) {
    const sandbox = seeded.filled.fork([step.entity]);
    const args = await prepare(sandbox, step, sample);
    reports.push(await sandbox.emulator.measure(() => sandbox.call(step.path, ...args, step.options)));
  }
  // A batch is rounded item by item, so its units are those of one item, multiplied.
  return { ...averageUsage(reports, Number(step.items ?? 1)), operations: averageUsage(reports).operations };
}

export async function measureTransaction(seeded: Seeded, { steps }: Request): Promise<CallUsage> {
  const actions = steps.flatMap((step) => {
    const samples = samplesFor(seeded, step.entity, step);
    return Array.from({ length: Number(step.items ?? 1) }, () => ({ step, samples }));
  });
  // The choosiest go first, so that the others do not take their only samples.
  actions.sort((a, b) => a.samples.length - b.samples.length);
  const reports: MeterReport[] = [];
  for (let run = 0; run < (actions.at(-1)?.samples.length ?? 0); run++) {
    const sandbox = seeded.filled.fork([...new Set(steps.map(({ entity }) => entity))]);
    const used = new Set<Sample>();
    const calls: [Step, unknown[]][] = [];
    for (const { step, samples } of actions) {
      const start = run % samples.length;
      const sample = [...samples.slice(start), ...samples.slice(0, start)].find((it) => !used.has(it));
      if (!sample) {
        throw new Error(`each action needs an item of its own. Add more to entities.${step.entity.name}.samples.`);
      }
      used.add(sample);
      calls.push([step, await prepare(sandbox, step, sample)]);
    }
    const describe = (tx: object): unknown[] => calls.map(([{ path }, args]) => invoke(tx, path, args));
    const method = steps[0]?.method === "get" ? "transactGet" : "transact";
    reports.push(await sandbox.emulator.measure(() => sandbox.call([method], describe)));
  }
  return averageUsage(reports);
}
