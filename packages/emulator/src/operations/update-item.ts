import type { UpdateItemInput } from "@aws-sdk/client-dynamodb";
import { tableName, WRITE } from "../validation/parameters.js";
import { attributes, map, oneOf, required, string, struct } from "../validation/shape.js";
import type { Operation } from "./shared/request.js";
import { writeItem } from "./shared/write.js";

/** Changes an item, creating it if need be. */
export const UpdateItem: Operation<UpdateItemInput> = {
  input: struct({
    TableName: tableName,
    Key: required(attributes),
    ...WRITE,
    UpdateExpression: string(),
    AttributeUpdates: map(struct({ Value: attributes, Action: oneOf("ADD", "PUT", "DELETE") })),
  }),
  run: (request, input) => writeItem(request, "update", input),
};
