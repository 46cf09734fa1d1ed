import type { Model } from "#core/model/model.js";
import { tableDefinition } from "#core/model/table-definition.js";
import { cdk } from "./cdk.js";
import { cloudFormation, resourceIds, type TableResource } from "./cloudformation.js";
import { terraform } from "./terraform.js";

/** The forms that tables can be written in. */
export type InfraFormat = "create-table" | "cloudformation" | "cdk" | "terraform";

/** The options of `infrastructure`. */
export interface InfraOptions {
  readonly format: InfraFormat;
  /** The declared name of the one table to write. By default, all are written. */
  readonly table?: string | undefined;
  /** The real name of each table that differs from its declared one. */
  readonly tableNames?: Readonly<Record<string, string>> | undefined;
}

function createTable([first, ...more]: readonly TableResource[]): string {
  if (more.length)
    throw new Error("A CreateTable input holds one table, and the schema has more. Choose one with --table.");
  return `${JSON.stringify(first?.input, undefined, 2)}\n`;
}

const WRITERS = { "create-table": createTable, cloudformation: cloudFormation, cdk, terraform };

/** Writes a model's tables as CreateTable input, a CloudFormation template, a CDK construct or Terraform. */
export function infrastructure({ tables }: Model, { format, table: only, tableNames = {} }: InfraOptions): string {
  const idOf = resourceIds();
  const names = new Map(Object.entries(tableNames));
  const resources = tables
    .map((table) => ({
      id: idOf(table.name),
      input: tableDefinition(table, names.get(table.name)),
      ttl: table.declaration.ttl,
    }))
    .filter((_, at) => only === undefined || tables[at]?.name === only);
  if (!resources.length)
    throw new Error(`The schema has no table "${only}". Its tables: ${tables.map((it) => it.name).join(", ")}.`);
  return WRITERS[format](resources);
}
