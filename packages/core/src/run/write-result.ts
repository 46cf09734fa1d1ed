import { isExpired, readItem } from "../codec/item.js";
import { SparselyError } from "../errors.js";
import { test } from "../expression/condition.js";
import { render } from "../expression/render.js";
import { roundFraction } from "../plan/apply-changes.js";
import type { Planned, Write } from "../plan/write.js";
import { type Stored, valueAt } from "../values/value.js";
import { type Call, skipInvalid } from "./context.js";
import { send } from "./send.js";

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
export async function roundSums(call: Call, { entity, key, changes }: Write, item: Stored): Promise<Stored> {
  for (const { operator, target } of [...(changes?.values() ?? [])].flat()) {
    const sum = operator === "add" && target.field.type.kind === "number" ? valueAt(item, target.path) : undefined;
    if (!sum?.N || roundFraction(sum.N) === sum.N) continue;
    const { path } = target;
    const exact = { N: sum.N };
    sum.N = roundFraction(sum.N);
    const input = render(
      { TableName: call.runtime.nameOf(entity.table), Key: key },
      { update: [{ action: "set", path, value: sum }], condition: test(path, "=", exact) },
    );
    await send({ ...call, options: { ...call.options, signal: undefined } }, { operation: "UpdateItem", input }).catch(
      (error: Error) => {
        // A later writer has replaced the sum, and rounds its own.
        if (error.name === "ConditionalCheckFailedException") return;
        const message = `${call.subject} was applied, but rounding "${target.text}" failed. Set it to ${sum.N}.`;
        throw new SparselyError("OutcomeUnknown", message, { cause: error });
      },
    );
  }
  return item;
}
