import type { DescribeTimeToLiveInput } from "@aws-sdk/client-dynamodb";
import { tableRequest } from "../validation/parameters.js";
import type { Operation } from "./shared/request.js";

/** Says whether a table's items expire, and by which attribute. */
export const DescribeTimeToLive: Operation<DescribeTimeToLiveInput> = {
  input: tableRequest(),
  run(request, input) {
    const AttributeName = request.managedTable(input.TableName).definition.ttl?.attribute;
    return { TimeToLiveDescription: { TimeToLiveStatus: AttributeName ? "ENABLED" : "DISABLED", AttributeName } };
  },
};
