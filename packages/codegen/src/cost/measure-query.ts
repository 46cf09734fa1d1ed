// A query is rounded once, over all its rows, so it runs on a partition that is filled with copies of the samples.
import type { Query } from "#core/api/query-types.js";
import { addKeys, encodeLookup, withoutKeyOnly } from "#core/codec/item.js";
import { identify, inputOf } from "#core/codec/keys.js";
import { type Member, scalarOf } from "#core/fields/field.js";
import type { CollectionMember } from "#core/model/collection.js";
import type { KeyAttribute } from "#core/model/entity-model.js";
import type { Source } from "#core/plan/plan-read.js";
import type { Value } from "#core/values/value.js";
import { entitiesOf, type Step } from "./calls.js";
import { samplesFor } from "./measure.js";
import { holdingOf, type Sample, type Sandbox, type Seeded } from "./sandbox.js";
import { averageUsage, type CallUsage, sum } from "./usage.js";

/** The rows that a query is taken to read, where the workload does not say. */
export const ASSUMED_ROWS = 10;
/** The bytes that DynamoDB bills for storing each item, beside the item's own. */
export const STORAGE_OVERHEAD = 100;

/** A longer query is run at this size, and scaled. */
const MAX_ROWS = 5000;
const MAX_BYTES = 32 * 1024 ** 2;
const COUNTER_WIDTH = 3;

export function inputsOf(attributes: readonly KeyAttribute[]): Member[] {
  return attributes.flatMap(({ members }) => members);
}

/** A field of the primary key that can differ between any number of rows of one partition. */
function freeMember({ entity, pattern }: CollectionMember): Member | undefined {
  const bound = inputsOf(pattern.partition);
  const free = entity.keyMembers.filter(
    (it) => !bound.includes(it) && it.field.type.kind !== "enum" && scalarOf(it.field) !== "boolean",
  );
  return free.findLast(({ field }) => field.type.kind !== "codec") ?? free[0];
}

/** The `n`th of a series of values that are all different, and about as long as this one. */
function varied({ field }: Member, { S, N, B }: Value, n: number): Value {
  const counter = n.toString(36).padStart(COUNTER_WIDTH, "0");
  if (B) return { B: Buffer.concat([B.subarray(0, -COUNTER_WIDTH), Buffer.from(counter)]) };
  if (N) return { N: String(BigInt(N.split(".")[0] as string) + BigInt(n)) };
  if (scalarOf(field) === "date") return { S: new Date(Date.parse(S as string) + n * 1000).toISOString() };
  return { S: [...(S as string)].slice(0, -COUNTER_WIDTH).join("") + counter };
}

/** How many rows of each member lie in the query's range. */
function rowCounts({ members, partition }: Source, { items, limit }: Step): number[] {
  if (typeof items === "object") return members.map(({ label }) => items[label] ?? 0);
  const shards = partition.find(({ template }) => template?.shards)?.template?.shards ?? 1;
  let left = items ?? (limit ? Math.min(2 * limit * shards, MAX_ROWS) : ASSUMED_ROWS);
  const growing = members.filter(freeMember);
  // A member that a partition holds only one of gets its one, and the others share the rest.
  const counts = members.map(() => 0);
  const order = [...members.filter((it) => !growing.includes(it)), ...growing];
  for (const [at, member] of order.entries()) {
    const share =
      growing.length && !growing.includes(member) ? Math.min(1, left) : Math.ceil(left / (order.length - at));
    counts[members.indexOf(member)] = share;
    left -= share;
  }
  return counts;
}

/** Writes copies of the samples into one partition, and tells how many different rows that made. */
function fill(sandbox: Sandbox, member: CollectionMember, samples: Sample[], anchor: Sample, rows: number): number {
  const { entity, pattern } = member;
  const free = freeMember(member);
  const partition = encodeLookup(inputsOf(pattern.partition), anchor.item, entity.name);
  const base = free && inputOf(free, (samples[0] as Sample).stored);
  const ids = new Set<string>();
  for (let n = 0; n < rows; n++) {
    const fields = { ...(samples[n % samples.length] as Sample).stored, ...partition };
    if (free && base) fields[free.attribute] = varied(free, base, n);
    const Item = withoutKeyOnly(entity, addKeys(entity, fields));
    ids.add(identify(entity.table, Item));
    sandbox.emulator.execute("PutItem", { TableName: entity.table.name, Item: Item as never });
  }
  return ids.size;
}

export async function measureQuery(seeded: Seeded, step: Step): Promise<CallUsage> {
  const source = step.source as Source;
  const { members } = source;
  const counts = rowCounts(source, step);
  const samples = members.map(({ entity, pattern }) => samplesFor(seeded, entity, step, pattern.membership));
  const bytesOf = ({ entity }: CollectionMember): number =>
    (counts[members.findIndex((it) => it.entity === entity)] ?? 0) *
    (seeded.populations.get(entity)?.perItem.get(undefined)?.storageBytes ?? 0);
  const wanted = sum(counts, Number);
  const share = Math.min(1, MAX_ROWS / wanted, step.limit ? 1 : MAX_BYTES / sum(members, bytesOf));

  const sandbox = seeded.empty.fork(entitiesOf(step));
  const anchor = samples[0]?.[0] as Sample;
  let asked = 0;
  let made = 0;
  for (const [at, member] of members.entries()) {
    const rows = Math.ceil((counts[at] ?? 0) * share);
    asked += rows;
    made += fill(sandbox, member, samples[at] as Sample[], anchor, rows);
  }
  if (made < asked && step.items !== undefined) {
    throw new Error(`the keys and samples allow only ${made} of these items in one partition. Lower "items".`);
  }
  const key = inputsOf(source.partition).map(({ name }) => [name, anchor.item[name]]);
  // Only the capacity matters here: a copy need not decode, nor a layout's keys sort by value.
  const options = { ...step.options, onInvalid: "skip", order: step.entity.layout ? "stored" : undefined };
  const query = sandbox.call<Query<unknown>>(step.path, Object.fromEntries(key), options);
  const { limit } = step;
  const report = await sandbox.emulator.measure(() => (limit ? query.page({ limit }) : query.all()));
  const scale = limit || share === 1 ? 1 : wanted / asked;
  const table = report.tables[step.entity.table.name];
  const read = source.index.name === undefined ? table : table?.indexes[source.index.name];
  return { ...averageUsage([report], scale), rows: Math.round((read?.itemsRead ?? 0) * scale) };
}

/** A scan reads every entity's items, so its cost follows from the table's size: 4 KB a unit, 1 MB a request. */
export function measureScan(seeded: Seeded, { entity: { table }, options }: Step): CallUsage {
  const { itemCount, storageBytes } = holdingOf(seeded, table, undefined);
  const blocks = Math.max(1, Math.ceil((storageBytes - STORAGE_OVERHEAD * itemCount) / 4096));
  const units = { readUnits: options.consistent ? blocks : blocks / 2, writeUnits: 0 };
  const operations = { Scan: Math.ceil(blocks / 256) };
  return { ...units, stores: [{ table: table.name, ...units }], operations, rows: itemCount };
}
