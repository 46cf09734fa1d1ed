import type { DeleteItemInput } from "@aws-sdk/client-dynamodb";
import { tableName, WRITE } from "../validation/parameters.js";
import { attributes, required, struct } from "../validation/shape.js";
import type { Operation } from "./shared/request.js";
import { writeItem } from "./shared/write.js";

/** Deletes an item, if it is there. */
export const DeleteItem: Operation<DeleteItemInput> = {
  input: struct({ TableName: tableName, Key: required(attributes), ...WRITE }),
  run: (request, input) => writeItem(request, "delete", input),
};
