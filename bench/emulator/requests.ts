import assert from "node:assert/strict";
import type { AttributeValue } from "@aws-sdk/client-dynamodb";
import { marshall } from "@aws-sdk/util-dynamodb";
import { size } from "../harness/report.js";
import { bytesOf, countOf, type Model, range, TABLE as TableName } from "../models/model.js";
import { primaryKeyOf, updateInput } from "../repository/by-hand.js";

export type Row = Record<string, AttributeValue>;

export interface Output {
  readonly Item?: Row;
  readonly Attributes?: Row;
  readonly Items?: Row[];
}

export type Send = (operation: string, input: object) => Promise<Output>;

/** One kind of request, with a different input for each stored item. */
export interface Requests {
  readonly name: string;
  readonly operation: "PutItem" | "GetItem" | "UpdateItem" | "Query";
  readonly inputs: readonly object[];
  /** Sends each input once, and fails unless the outcome is right. */
  verify(send: Send): Promise<void>;
}

/** A model's items, with keys for the table and for `gsi1`, in the order of both. */
export function rowsOf(model: Model): Row[] {
  return range(countOf(model, 100), (n) => {
    const item = model.item(n);
    return marshall({ ...item, ...primaryKeyOf(model, item), gsi1pk: model.name, gsi1sk: `AT#${1000 + n}` });
  });
}

export function keyOf({ pk, sk }: Row): Row {
  return { pk, sk } as Row;
}

export function labelOf(model: Model): string {
  return `${model.name} (${size(bytesOf(model))})`;
}

/** Put, get, update and a query of the index, on a table that has `gsi1`. */
export function requestsOf(model: Model): Requests[] {
  const rows = rowsOf(model);
  const puts = rows.map((Item) => ({ TableName, Item }));
  const gets = rows.map((row) => ({ TableName, Key: keyOf(row) }));
  const updates = rows.map((row, n) => ({ ...updateInput(keyOf(row), model.changes(n)), ReturnValues: "ALL_NEW" }));
  const updated = rows.map((row, n) => ({ ...row, ...marshall(model.changes(n)) }));
  const query = {
    TableName,
    IndexName: "gsi1",
    KeyConditionExpression: "gsi1pk = :pk",
    ExpressionAttributeValues: { ":pk": { S: model.name } },
  };

  const verifyBy =
    (operation: string, inputs: readonly object[], part: keyof Output, expected: readonly unknown[]) =>
    async (send: Send): Promise<void> => {
      for (const put of puts) await send("PutItem", put);
      for (const [at, input] of inputs.entries()) assert.deepEqual((await send(operation, input))[part], expected[at]);
    };
  const label = labelOf(model);
  const readBack = verifyBy("GetItem", gets, "Item", rows);
  return [
    { name: `${label} put`, operation: "PutItem", inputs: puts, verify: readBack },
    { name: `${label} get`, operation: "GetItem", inputs: gets, verify: readBack },
    {
      name: `${label} update`,
      operation: "UpdateItem",
      inputs: updates,
      verify: verifyBy("UpdateItem", updates, "Attributes", updated),
    },
    {
      name: `${label} GSI query ${rows.length}`,
      operation: "Query",
      inputs: [query],
      verify: verifyBy("Query", [query], "Items", [rows]),
    },
  ];
}
