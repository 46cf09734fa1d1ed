import { SparselyError, type Unfinished } from "../errors.js";
import { readItem, readKey, withoutKeyOnly } from "../item/item.js";
import { idOf } from "../item/keys.js";
import { planWrite } from "../plan/plan-write.js";
import type { Planned, Write } from "../plan/write.js";
import { groupBy } from "../values/lists.js";
import type { Stored } from "../values/value.js";
import { batchIncomplete, drain, Stalled } from "./batch.js";
import type { Concurrency } from "./concurrency.js";
import type { Call } from "./context.js";
import { chunks } from "./pace.js";
import { runWrites } from "./run-writes.js";
import { send } from "./send.js";
import { startJob } from "./write-attempt.js";
import { resultOf } from "./write-result.js";

const MAX_WRITES = 25;

/** How many chunks of a stream each worker gets at a time. */
const CHUNKS_PER_WORKER = 4;

interface BatchEntry {
  readonly id: string;
  readonly write: Write;
  /** Absent if the write needs a condition, a read or a transaction, which BatchWriteItem cannot give it. */
  readonly plain: Planned | undefined;
  done?: boolean;
  result?: unknown;
  error?: unknown;
}

function unfinished({ write, error }: Pick<BatchEntry, "write" | "error">): Unfinished {
  const { entity, fields, data, givenReadonly = [] } = write;
  const refusal = error ? { error } : {};
  if (!data) return { entity: entity.name, kind: "delete", input: readKey(entity, fields), ...refusal };
  // With generated ids kept, and the version and creation time as given, it can be sent again as it is.
  const input = readItem(entity, fields);
  for (const property of entity.readonly) {
    if (!entity.keyProperties.includes(property) && !givenReadonly.includes(property)) input[property.name] = undefined;
  }
  if (entity.version) input[entity.version.name] = write.version;
  return { entity: entity.name, kind: "put", input, ...refusal };
}

async function writeChunk(call: Call, left: readonly BatchEntry[]): Promise<BatchEntry[]> {
  const byTable = groupBy(left, ({ write }) => call.runtime.nameOf(write.entity.table));
  const RequestItems: Record<string, object[]> = {};
  for (const [name, entries] of byTable) {
    RequestItems[name] = entries.map(({ write, plain }) =>
      plain?.item
        ? { PutRequest: { Item: withoutKeyOnly(write.entity, plain.item) } }
        : { DeleteRequest: { Key: write.key } },
    );
  }
  const { UnprocessedItems } = await send(call, { operation: "BatchWriteItem", input: { RequestItems } });
  const unprocessed = new Set<string>();
  for (const [name, entries] of byTable) {
    const { entity } = (entries[0] as BatchEntry).write;
    for (const { PutRequest, DeleteRequest } of UnprocessedItems?.[name] ?? []) {
      unprocessed.add(idOf({ entity, key: (PutRequest?.Item ?? DeleteRequest?.Key) as Stored }, call.runtime.nameOf));
    }
  }
  for (const entry of left) {
    entry.done = !unprocessed.has(entry.id);
    if (entry.done) entry.result = resultOf(call, entry.write, entry.plain as Planned, undefined);
  }
  if (unprocessed.size > 0) await call.onThrottle?.(unprocessed.size);
  return left.filter((entry) => !entry.done);
}

function isInvalid(error: unknown): boolean {
  return (error as Error)?.name === "ValidationException";
}

/** DynamoDB refuses a whole chunk for one entry, such as an item over 400 KB, and does not say which. */
async function findInvalid(call: Call, chunk: readonly BatchEntry[], error: unknown): Promise<BatchEntry[]> {
  if (!isInvalid(error)) throw error;
  for (const entry of chunk) if (!entry.done) await writeAlone(call, entry);
  return [];
}

async function writeAlone(call: Call, entry: BatchEntry): Promise<[]> {
  try {
    [entry.result] = await runWrites(call, startJob([entry.write], { atomic: false }));
    entry.done = true;
  } catch (error) {
    entry.error = error;
    // A refusal of this one item, such as a taken unique value, is no reason to hold back the others.
    if (!(error instanceof SparselyError) && !isInvalid(error)) throw error;
  }
  return [];
}

function writeEntries(call: Call, entries: readonly BatchEntry[]): Promise<readonly BatchEntry[]> {
  const first = entries[0] as BatchEntry;
  if (!first.plain) return writeAlone(call, first);
  return writeChunk(call, entries).catch((error) => findInvalid(call, entries, error));
}

function plainPlan(write: Write): Planned | undefined {
  // BatchWriteItem can only replace an item whole.
  const planned = planWrite(write.data ? { ...write, replace: true } : write, undefined, false);
  return planned.kind === "send" && planned.condition === true && !write.added ? planned : undefined;
}

/** The entries of each request: the plain ones in chunks, and then each of the others alone. */
function requestsOf(entries: readonly BatchEntry[]): BatchEntry[][] {
  const plain = entries.filter((entry) => entry.plain);
  const alone = entries.filter((entry) => !entry.plain);
  return [...chunks(plain, MAX_WRITES), ...alone.map((entry) => [entry])];
}

/** Applies puts and deletes, and gives each one's result. Of several for one key, only the last is sent. */
export async function batchWrite(
  call: Call,
  writes: readonly Write[],
  concurrency: Concurrency,
  hasWritten: boolean = false,
): Promise<unknown[]> {
  const last = new Map<string, BatchEntry>();
  const ids = writes.map((write) => {
    const id = idOf(write, call.runtime.nameOf);
    const earlier = last.get(id)?.write;
    if (earlier) write.entity.layout.keys.checkReplaces(write, earlier);
    last.set(id, { id, write, plain: plainPlan(write) });
    return id;
  });
  const entries = [...last.values()];
  let failure: unknown;
  await drain(call, requestsOf(entries), concurrency, writeEntries).catch((error: unknown) => {
    failure = error;
  });
  const left = entries.filter((entry) => !entry.done);
  if (left.length === 0) return ids.map((id) => last.get(id)?.result);
  // While nothing is written there is nothing to list, and an error such as a missing table passes through.
  if (failure && !(failure instanceof Stalled) && !hasWritten && left.length === entries.length) throw failure;
  throw batchIncomplete(call, left.map(unfinished), failure ?? left.find((entry) => entry.error)?.error);
}

/** Writes a stream a window at a time, so that memory stays flat and a repeated key keeps its order. */
export async function batchWriteIterable<T>(
  call: Call,
  source: AsyncIterable<T>,
  describe: (entry: T) => Write,
  concurrency: Concurrency,
): Promise<number> {
  let written = 0;
  let window: Write[] = [];
  const flush = async (): Promise<void> => {
    const writes = window;
    window = [];
    await batchWrite(call, writes, concurrency, written > 0);
    written += writes.length;
  };
  try {
    for await (const entry of source) {
      if (window.push(describe(entry)) >= MAX_WRITES * CHUNKS_PER_WORKER * concurrency.limit) await flush();
    }
  } catch (error) {
    const isReported = error instanceof SparselyError && error.code === "BatchIncomplete";
    if (isReported || written === 0) throw error;
    const remaining = window.map((write) => unfinished({ write }));
    throw batchIncomplete(call, remaining, error);
  }
  await flush();
  return written;
}
