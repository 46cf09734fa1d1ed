import { tableNameOf } from "../storage/definition.js";
import { isRecord } from "../values/decode.js";

/** What faults and holds are matched against. */
export interface RequestSummary {
  readonly operation: string;
  readonly tables: readonly string[];
  /** How it uses items. Undefined for operations on tables and streams. */
  readonly mode: "read" | "write" | undefined;
}

const READS = ["GetItem", "Query", "Scan", "BatchGetItem", "TransactGetItems"];
const WRITES = ["PutItem", "UpdateItem", "DeleteItem", "BatchWriteItem", "TransactWriteItems"];

// Only finds the table. Whether the statement is valid is for its operation to say.
const STATEMENT_TABLE = /\b(?:FROM|INTO|UPDATE)\s+(?:"([\w.-]+)"|(\w+))/i;

function records(value: unknown): Record<string, unknown>[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

function strings(values: readonly unknown[]): string[] {
  return values.filter((value) => typeof value === "string");
}

/** Summarizes a request, which need not be valid. */
export function summarize(operation: string, request: unknown): RequestSummary {
  const input = isRecord(request) ? request : {};
  const actions = records(input.TransactItems).flatMap((item) => records(Object.values(item)));
  const holders = [input, ...records(input.Statements), ...records(input.TransactStatements)];
  const statements = strings(holders.map(({ Statement }) => Statement));
  const names = strings([
    ...[input, ...actions].map(({ TableName }) => TableName),
    ...Object.keys(isRecord(input.RequestItems) ? input.RequestItems : {}),
    ...statements.flatMap((statement) => STATEMENT_TABLE.exec(statement)?.slice(1) ?? []),
    ...strings([input.ResourceArn, input.StreamArn, input.ShardIterator]).map(
      (arn) => /:table\/([\w.-]+)/.exec(arn)?.[1],
    ),
  ]);
  const writes = WRITES.includes(operation) || statements.some((statement) => !/^\s*SELECT\b/i.test(statement));
  const reads = READS.includes(operation) || statements.length > 0;
  return { operation, tables: names.map(tableNameOf), mode: writes ? "write" : reads ? "read" : undefined };
}
