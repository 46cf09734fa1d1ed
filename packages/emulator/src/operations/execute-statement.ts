import type { ExecuteStatementInput } from "@aws-sdk/client-dynamodb";
import { positionOf, tokenOf } from "../partiql/next-token.js";
import { selectPage } from "../partiql/select.js";
import { readStatement, STATEMENT } from "../partiql/statement.js";
import { refuseExists, runWrite, writeOf } from "../partiql/write.js";
import { returnConsumedCapacity } from "../validation/parameters.js";
import { boolean, integer, string, struct } from "../validation/shape.js";
import { consumed } from "./shared/capacity.js";
import type { Operation } from "./shared/request.js";
import { locateWrite } from "./shared/write.js";

/** Runs one PartiQL statement: a page of a SELECT, or a write to one item. */
export const ExecuteStatement: Operation<ExecuteStatementInput> = {
  input: struct({
    ...STATEMENT,
    ConsistentRead: boolean,
    NextToken: string({ min: 1, max: 32_768 }),
    ReturnConsumedCapacity: returnConsumedCapacity,
    Limit: integer({ min: 1 }),
  }),
  run(request, input) {
    const statement = readStatement(input);
    refuseExists(statement);
    const from = input.NextToken === undefined ? undefined : positionOf(input, input.NextToken);
    if (statement.syntax.kind !== "select") {
      const table = request.table(statement.syntax.table);
      const returned = runWrite(request, statement, locateWrite(table, writeOf(table, statement)));
      return { Items: returned ? [returned] : [], ConsumedCapacity: consumed(request, input) };
    }
    const consistent = input.ConsistentRead === true;
    const { rows, next } = selectPage(request, statement, { consistent, limit: input.Limit, from });
    return {
      Items: rows,
      NextToken: next && tokenOf(input, next),
      LastEvaluatedKey: next?.after,
      ConsumedCapacity: consumed(request, input),
    };
  },
};
