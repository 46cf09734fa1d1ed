import type { CreateTableInput, KeySchemaElement } from "@aws-sdk/client-dynamodb";
import { range, TABLE } from "./model.js";

function keySchema(prefix: string): KeySchemaElement[] {
  return [
    { AttributeName: `${prefix}pk`, KeyType: "HASH" },
    { AttributeName: `${prefix}sk`, KeyType: "RANGE" },
  ];
}

/** A table keyed by `pk` and `sk`, with global indexes `gsi1` (`gsi1pk`, `gsi1sk`) and so on. */
export function tableInput(indexCount: number): CreateTableInput {
  const indexes = range(indexCount, (n) => `gsi${n + 1}`);
  return {
    TableName: TABLE,
    BillingMode: "PAY_PER_REQUEST",
    KeySchema: keySchema(""),
    AttributeDefinitions: ["", ...indexes]
      .flatMap(keySchema)
      .map(({ AttributeName }) => ({ AttributeName, AttributeType: "S" })),
    GlobalSecondaryIndexes: indexes.map((IndexName) => ({
      IndexName,
      KeySchema: keySchema(IndexName),
      Projection: { ProjectionType: "ALL" },
    })),
  };
}
