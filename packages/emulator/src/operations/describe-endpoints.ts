import { struct } from "../validation/shape.js";
import type { Operation } from "./shared/request.js";

/** Names the address that the caller used, so that endpoint discovery never leads a client away to AWS. */
export const DescribeEndpoints: Operation = {
  input: struct({}),
  run: ({ host }) => ({ Endpoints: [{ Address: host, CachePeriodInMinutes: 1440 }] }),
};
