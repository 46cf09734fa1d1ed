import { ACCOUNT_LIMIT } from "../simulation/throttle.js";
import { struct } from "../validation/shape.js";
import type { Operation } from "./shared/request.js";

/** Gives AWS's default quotas. */
export const DescribeLimits: Operation = {
  input: struct({}),
  run: () => ({
    AccountMaxReadCapacityUnits: 2 * ACCOUNT_LIMIT,
    AccountMaxWriteCapacityUnits: 2 * ACCOUNT_LIMIT,
    TableMaxReadCapacityUnits: ACCOUNT_LIMIT,
    TableMaxWriteCapacityUnits: ACCOUNT_LIMIT,
  }),
};
