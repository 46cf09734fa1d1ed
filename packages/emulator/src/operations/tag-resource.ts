import type { TagResourceInput } from "@aws-sdk/client-dynamodb";
import { validationError } from "../errors.js";
import { required, struct } from "../validation/shape.js";
import { tagList } from "../validation/table-parameters.js";
import type { Operation } from "./shared/request.js";
import { withTags } from "./shared/table-settings.js";
import { resourceArn, taggedTable } from "./shared/tagged-table.js";

/** Adds tags to a table, replacing those with the same keys. */
export const TagResource: Operation<TagResourceInput> = {
  input: struct({ ResourceArn: resourceArn, Tags: required(tagList) }),
  run(request, { ResourceArn, Tags = [] }) {
    const definition = taggedTable(request, ResourceArn);
    if (Tags.length === 0) throw validationError("Atleast one Tag needs to be provided as Input.");
    request.db.define({ ...definition, tags: withTags(definition.tags, Tags) }, request.now);
    return {};
  },
};
