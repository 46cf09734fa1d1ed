import { readItem, readKey } from "../codec/item.js";
import { owns } from "../codec/keys.js";
import { invalidInput } from "../errors.js";
import type { Entity } from "../model/entity-model.js";
import { roundBlindSum } from "../plan/blind-change.js";
import { type Call, skipInvalid } from "../run/context.js";
import type { Plain, Stored, Value } from "../values/value.js";
import type { Change, StreamRecord, StreamSource } from "./database-types.js";

type AnyChange = Change<string, Plain, Plain>;

/** Lambda gives bytes as base64 text, where the SDK gives arrays. */
function readable(value: Value): Value {
  const bytes = (given: Uint8Array | string): Uint8Array =>
    typeof given === "string" ? Buffer.from(given, "base64") : given;
  if (value.M) return { M: Object.fromEntries(Object.entries(value.M).map(([name, it]) => [name, readable(it)])) };
  if (value.L) return { L: value.L.map(readable) };
  if (value.BS) return { BS: value.BS.map(bytes) };
  // A sum is streamed before its writer rounds it.
  if (value.N) return { N: roundBlindSum(value.N) };
  return value.B === undefined ? value : { B: bytes(value.B) };
}

function changeOf({ runtime }: Call, entities: readonly Entity[], record: StreamRecord): AnyChange | undefined {
  const { eventName, eventSourceARN, userIdentity, dynamodb } = record ?? {};
  const [keys, before, after] = [dynamodb?.Keys, dynamodb?.OldImage, dynamodb?.NewImage].map(
    (image) => image && readable({ M: image as Stored }).M,
  );
  if (!keys || !/^(INSERT|MODIFY|REMOVE)$/.test(`${eventName}`)) {
    throw invalidInput("changes takes a DynamoDB stream's Lambda event, the output of GetRecords, or one record.");
  }
  const row = { ...before, ...after, ...keys };
  const tableName = eventSourceARN?.split("/")[1];
  const inTable = entities.filter((it) => !tableName || runtime.nameOf(it.table).split("/").pop() === tableName);
  if (inTable.length === 0) {
    throw invalidInput(`changes: the record is from table "${tableName}". Give createDb that name in tableNames.`);
  }
  const [entity, rival] = inTable.filter((it) => it.key.length === Object.keys(keys).length && owns(it, row));
  if (!entity) return undefined;
  if (rival)
    throw invalidInput(`changes: the record fits ${entity.name} and ${rival.name}. Add its stream's eventSourceARN.`);
  return {
    entity: entity.name,
    kind: eventName?.toLowerCase() as AnyChange["kind"],
    key: readKey(entity, row),
    old: before && readItem(entity, before),
    new: after && readItem(entity, after),
    expired: Object.values(userIdentity ?? {}).includes("dynamodb.amazonaws.com"),
    sequenceNumber: dynamodb?.SequenceNumber,
  };
}

export function changesOf(call: Call, entities: readonly Entity[], source: StreamSource): AnyChange[] {
  const records = (source as { Records?: StreamRecord[] } | undefined)?.Records ?? [source as StreamRecord];
  return records.flatMap((record) => {
    try {
      return changeOf(call, entities, record) ?? [];
    } catch (error) {
      return skipInvalid(call, error) ?? [];
    }
  });
}
