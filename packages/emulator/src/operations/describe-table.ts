import type { DescribeTableInput } from "@aws-sdk/client-dynamodb";
import { tableRequest } from "../validation/parameters.js";
import type { Operation } from "./shared/request.js";
import { describeTable } from "./shared/table-description.js";

/** Describes a table. Its counts and sizes are always current. */
export const DescribeTable: Operation<DescribeTableInput> = {
  input: tableRequest(),
  run: (request, input) => ({ Table: describeTable(request.managedTable(input.TableName), request.now) }),
};
