import { isExpired, readItem } from "../codec/item.js";
import { SparselyError } from "../errors.js";
import { test } from "../expression/condition.js";
import { render } from "../expression/render.js";
import { isWholeNumber, roundBlindSum } from "../plan/blind-change.js";
import type { Change, Planned, Write } from "../plan/write.js";
import { getInput, type Request } from "../plan/write-request.js";
import { type Stored, valueAt } from "../values/value.js";
import { type Call, skipInvalid } from "./context.js";
import { track } from "./delivery.js";
import { backOff, isPassing } from "./pace.js";
import { type Output, send } from "./send.js";

const MAX_FAILURES = 8;

/** What a write that was applied gives its caller. `returned` is the item in DynamoDB's reply. */
export function resultOf(call: Call, write: Write, planned: Planned, returned: Stored | undefined): unknown {
  const { entity } = write;
  const item = returned ?? planned.item;
  if (!write.returnItem || !item) return undefined;
  if (item === write.fields && !entity.lossy) return write.data;
  if (write.kind === "delete" && isExpired(entity, item, write.now)) return undefined;
  try {
    return readItem(entity, item);
  } catch (error) {
    if (error instanceof SparselyError) error.message = `${write.subject} was applied. ${error.message}`;
    if (write.kind === "delete") return skipInvalid(call, error);
    throw error;
  }
}

/**
 * DynamoDB adds exactly, so 1000 added to a stored 1/3 has more digits than a JS number holds, and could not be
 * read. No condition can foresee that, so the writer stores the nearest number afterwards.
 */
export async function roundSums(call: Call, write: Write, item: Stored): Promise<void> {
  const { entity, key } = write;
  for (const { target } of fractionalSums(write)) {
    const sum = valueAt(item, target.path);
    if (!sum?.N) continue;
    const rounded = roundBlindSum(sum.N);
    if (rounded === sum.N) continue;
    const { path } = target;
    const exact = { N: sum.N };
    sum.N = rounded;
    const input = render(
      { TableName: call.runtime.nameOf(entity.table), Key: key },
      { update: [{ action: "set", path, value: sum }], condition: test(path, "=", exact) },
    );
    track(input, true);
    await persist(call, { operation: "UpdateItem", input }).catch((error: Error) => {
      // A later writer has replaced the sum, and rounds its own.
      if (error.name === "ConditionalCheckFailedException") return;
      const message = `${call.subject} was applied, but rounding "${target.text}" failed. Set it to ${sum.N}.`;
      throw new SparselyError("OutcomeUnknown", message, { cause: error });
    });
  }
}

/** Rounds the sums of an update that may have been applied although it failed. The failure to report is its own. */
export async function roundLostSums(call: Call, write: Write, failure: unknown): Promise<void> {
  const unsure = (failure as SparselyError).code === "OutcomeUnknown" || call.options.signal?.aborted;
  if (!unsure || fractionalSums(write).length === 0) return;
  await persist(call, { operation: "GetItem", input: getInput(write, call.runtime.nameOf, true) })
    .then(({ Item = {} }) => roundSums(call, write, Item))
    .catch(() => undefined);
}

export function fractionalSums({ changes }: Write): Change[] {
  const sums: Change[] = [];
  for (const list of changes?.values() ?? []) {
    for (const change of list) {
      const { field } = change.target;
      if (change.operator === "add" && field.type.kind === "number" && !isWholeNumber(field)) sums.push(change);
    }
  }
  return sums;
}

/** Sends a request that must go through, whatever became of the call that it completes. */
async function persist(call: Call, request: Request): Promise<Output> {
  for (let failures = 0; ; failures++) {
    try {
      return await send({ ...call, options: { ...call.options, signal: undefined } }, request);
    } catch (error) {
      const passing = isPassing((error as Error).name);
      if (!passing || failures >= MAX_FAILURES) throw error;
      await backOff(failures, 10, 500, undefined);
    }
  }
}
