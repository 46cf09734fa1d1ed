// The floor of the scale suite: the same items in plain Maps, with no order, index or checks, and only copied out.
import { serveParent } from "../harness/child.js";
import { keyAt, rowAt, scatter } from "./fill.js";
import type { Row } from "./requests.js";
import { PAGE } from "./scale-work.js";

const count = Number(process.argv[2]);
const partitionCount = count / PAGE;
const partitions = new Map<unknown, Map<unknown, Row>>();
for (let n = 0; n < count; n++) {
  const row: Row = JSON.parse(JSON.stringify(rowAt(scatter(n, count), partitionCount)));
  partitions.set(row.pk?.S, (partitions.get(row.pk?.S) ?? new Map()).set(row.sk?.S, row));
}

function copy(value: unknown): unknown {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(copy);
  const members: Record<string, unknown> = { ...value };
  for (const name in members) members[name] = copy(members[name]);
  return members;
}

const WORK: Record<string, (key: Row) => unknown> = {
  get: ({ pk, sk }) => copy(partitions.get(pk?.S)?.get(sk?.S)),
  "query page": ({ pk }) => Array.from(partitions.get(pk?.S)?.values() ?? [], copy),
};

let done = 0;
serveParent(Object.keys(WORK), ({ work, calls = 0 }: { work?: string; calls?: number }) => {
  for (let left = calls; left > 0; left--) WORK[work ?? ""]?.(keyAt(scatter(done++, count), partitionCount));
});
