import type { BatchExecuteStatementInput, BatchStatementRequest } from "@aws-sdk/client-dynamodb";
import { ServiceError, validationError } from "../errors.js";
import { rowOf, selectedKey } from "../partiql/select.js";
import { readStatement, STATEMENT, type Statement } from "../partiql/statement.js";
import { refuseExists, runWrite, writeOf } from "../partiql/write.js";
import type { Table } from "../storage/table.js";
import { returnConsumedCapacity } from "../validation/parameters.js";
import { boolean, list, required, struct } from "../validation/shape.js";
import type { Doc } from "../values/value.js";
import { checkDistinct } from "./shared/batch.js";
import { consumedByTable } from "./shared/capacity.js";
import { locateRead, performRead } from "./shared/read.js";
import type { Operation, Request } from "./shared/request.js";
import { locateWrite } from "./shared/write.js";

const MAX_STATEMENTS = 25;

/** A statement that is ready to run. */
interface Step {
  readonly table: Table;
  readonly key: string;
  run(): Doc | undefined;
}

/** One statement's failure is its own, unless the request is not even of the right shape. */
function attempt<T>(action: () => T): T | ServiceError {
  try {
    return action();
  } catch (error) {
    if (error instanceof ServiceError && error.name !== "SerializationException") return error;
    throw error;
  }
}

function errorOf({ name, message, fields }: ServiceError): object {
  const Code = name.replace(/^(Validation|Throttling)Exception$/, "$1Error").replace(/Exception$/, "");
  return { Code, Message: message, Item: fields.Item };
}

function stepOf(request: Request, statement: Statement, consistent: boolean): Step {
  refuseExists(statement);
  const table = request.table(statement.syntax.table);
  if (statement.syntax.kind !== "select") {
    const write = locateWrite(table, writeOf(table, statement));
    return { table, key: write.key, run: () => runWrite(request, statement, write) };
  }
  const read = locateRead(table, selectedKey(request, table, statement, "BatchExecuteStatement"));
  const run = (): Doc | undefined => {
    const item = performRead(request, read, consistent);
    return item && rowOf(statement, item);
  };
  return { table, key: read.key, run };
}

function responseOf(step: Step | ServiceError): object {
  if (step instanceof ServiceError) return { Error: errorOf(step) };
  const result = attempt(step.run);
  const TableName = step.table.name;
  return result instanceof ServiceError ? { Error: errorOf(result), TableName } : { TableName, Item: result };
}

function succeeded<T>(results: readonly (T | ServiceError)[]): T[] {
  return results.filter((result): result is T => !(result instanceof ServiceError));
}

/** Runs up to 25 PartiQL statements, all reads or all writes, each of one item. Each succeeds or fails alone. */
export const BatchExecuteStatement: Operation<BatchExecuteStatementInput> = {
  input: struct({
    Statements: required(list(struct({ ...STATEMENT, ConsistentRead: boolean }), { min: 1, max: MAX_STATEMENTS })),
    ReturnConsumedCapacity: returnConsumedCapacity,
  }),
  run(request, input) {
    const given = input.Statements as BatchStatementRequest[];
    const statements = given.map((each) => attempt(() => readStatement(each)));
    if (new Set(succeeded(statements).map(({ syntax }) => syntax.kind === "select")).size > 1) {
      throw validationError("Read and write requests together in the same batch is not supported.");
    }
    const steps = statements.map((statement, i) =>
      statement instanceof ServiceError
        ? statement
        : attempt(() => stepOf(request, statement, given[i]?.ConsistentRead === true)),
    );
    checkDistinct(succeeded(steps));
    return { Responses: steps.map(responseOf), ConsumedCapacity: consumedByTable(request, input) };
  },
};
