import type { PutItemInput } from "@aws-sdk/client-dynamodb";
import { tableName, WRITE } from "../validation/parameters.js";
import { attributes, required, struct } from "../validation/shape.js";
import type { Operation } from "./shared/request.js";
import { writeItem } from "./shared/write.js";

/** Creates or replaces an item. */
export const PutItem: Operation<PutItemInput> = {
  input: struct({ TableName: tableName, Item: required(attributes), ...WRITE }),
  run: (request, input) => writeItem(request, "put", input),
};
