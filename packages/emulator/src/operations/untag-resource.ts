import type { UntagResourceInput } from "@aws-sdk/client-dynamodb";
import { validationError } from "../errors.js";
import { list, required, string, struct } from "../validation/shape.js";
import type { Operation } from "./shared/request.js";
import { resourceArn, taggedTable } from "./shared/tagged-table.js";

/** Removes tags from a table. */
export const UntagResource: Operation<UntagResourceInput> = {
  input: struct({ ResourceArn: resourceArn, TagKeys: required(list(string({ min: 1, max: 128 }))) }),
  run(request, { ResourceArn, TagKeys = [] }) {
    const definition = taggedTable(request, ResourceArn);
    if (TagKeys.length === 0) throw validationError("Atleast one Tag Key needs to be provided as Input.");
    request.db.define(
      { ...definition, tags: definition.tags.filter(({ Key }) => !TagKeys.includes(Key)) },
      request.now,
    );
    return {};
  },
};
