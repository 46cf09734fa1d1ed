import type { ListTagsOfResourceInput } from "@aws-sdk/client-dynamodb";
import { validationError } from "../errors.js";
import { string, struct } from "../validation/shape.js";
import type { Operation } from "./shared/request.js";
import { resourceArn, taggedTable } from "./shared/tagged-table.js";

/** Lists a table's tags. They always fit in one page, so no token is valid. */
export const ListTagsOfResource: Operation<ListTagsOfResourceInput> = {
  input: struct({ ResourceArn: resourceArn, NextToken: string() }),
  run(request, { ResourceArn, NextToken }) {
    const { tags } = taggedTable(request, ResourceArn);
    if (NextToken) throw validationError("Invalid NextToken");
    return { Tags: tags };
  },
};
