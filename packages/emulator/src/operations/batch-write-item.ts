import type { BatchWriteItemInput, WriteRequest } from "@aws-sdk/client-dynamodb";
import { validationError } from "../errors.js";
import { requestItems, returnConsumedCapacity, returnItemCollectionMetrics } from "../validation/parameters.js";
import { attributes, list, report, required, type Shape, struct } from "../validation/shape.js";
import { byTableName, checkDistinct, runBatch } from "./shared/batch.js";
import { changeCharges, consumedByTable } from "./shared/capacity.js";
import { collectionMetricsByTable, collectionTooLarge, findOverflow } from "./shared/item-collections.js";
import type { Operation } from "./shared/request.js";
import { locateWrite, planWrite, readWrite, type Write } from "./shared/write.js";

const MAX_WRITES = 25;

const writeList = list(
  struct({
    PutRequest: struct({ Item: required(attributes) }),
    DeleteRequest: struct({ Key: required(attributes) }),
  }),
);

function writeRequests(_: string, all: unknown): Shape {
  return (value, path, problems) => {
    if (!Array.isArray(value) || (value.length >= 1 && value.length <= MAX_WRITES))
      return writeList(value, path, problems);
    const rules = `Member must have length less than or equal to ${MAX_WRITES}, Member must have length greater than or equal to 1`;
    if (problems.length === 0) report(problems, all, "requestItems", `Map value must satisfy constraint: [${rules}]`);
    return value;
  };
}

function readRequest({ PutRequest, DeleteRequest }: WriteRequest): Write {
  if (PutRequest && !DeleteRequest) return readWrite("put", PutRequest);
  if (DeleteRequest && !PutRequest) return readWrite("delete", DeleteRequest);
  throw validationError(
    "Supplied AttributeValue has more than one datatypes set, must contain exactly one of the supported datatypes",
  );
}

/** Puts or deletes up to 25 items in any tables. One invalid write refuses them all. */
export const BatchWriteItem: Operation<BatchWriteItemInput> = {
  input: struct({
    RequestItems: requestItems("BatchWriteItem", writeRequests),
    ReturnConsumedCapacity: returnConsumedCapacity,
    ReturnItemCollectionMetrics: returnItemCollectionMetrics,
  }),
  run(request, input) {
    const asked = Object.entries(input.RequestItems ?? {});
    if (asked.reduce((count, [, each]) => count + each.length, 0) > MAX_WRITES) {
      throw validationError("Too many items requested for the BatchWriteItem call");
    }
    const parts = asked
      .flatMap(([tableName, each]) => each.map((one) => ({ tableName, write: readRequest(one) })))
      .map(({ tableName, write }) => {
        const located = locateWrite(request.table(tableName), write);
        const { table, key, subject, kind } = located;
        return { tableName, table, key, subject, kind, change: planWrite(located) };
      });
    checkDistinct(parts);
    const changes = parts.map(({ change }) => change);
    if (findOverflow(request, changes)) throw collectionTooLarge();

    const unprocessed = runBatch(request, parts, ({ change, subject }) => {
      request.spend(changeCharges(change, subject));
      request.db.commit(change, request.now);
      return true;
    });
    const written = parts.filter((part) => !unprocessed.includes(part));
    return {
      UnprocessedItems: byTableName(unprocessed, (left) =>
        left.map(({ kind, subject }) =>
          kind === "put" ? { PutRequest: { Item: subject } } : { DeleteRequest: { Key: subject } },
        ),
      ),
      ConsumedCapacity: consumedByTable(request, input),
      ItemCollectionMetrics: collectionMetricsByTable(input, written),
    };
  },
};
