import { invalidParameter, notFound, ServiceError, validationError } from "../../errors.js";
import { ACCOUNT, type TableDefinition, tableNameOf } from "../../storage/definition.js";
import { required, type Shape, string } from "../../validation/shape.js";
import type { Request } from "./request.js";

/** ResourceArn. */
export const resourceArn: Shape = required(string({ min: 1, max: 1283 }));

/** The table that a tagging operation names. */
export function taggedTable({ db }: Request, arn = ""): TableDefinition {
  if (!arn.startsWith("arn:")) throw invalidParameter(`ARNs must start with 'arn:': ${arn}`);
  const name = tableNameOf(arn);
  if (name === arn) throw validationError(`Invalid TableArn: Invalid ResourceArn provided as input ${arn}`);
  const table = db.tables.get(name);
  if (table) return table.definition;
  if (arn.includes(`:${ACCOUNT}:`)) throw notFound(`ResourceArn: ${arn} not found`);
  throw new ServiceError("AccessDeniedException", `Access is denied to the resource of another account: ${arn}`);
}
