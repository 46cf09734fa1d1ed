import { literal } from "../text.js";
import { propertiesOf, type TableResource } from "./cloudformation.js";

function camelCase(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

/** CloudFormation's properties as the CDK spells them, on one line where they fit. */
function source(value: unknown, indent: string): string {
  if (typeof value !== "object" || value === null) return literal(value as string);
  const inner = `${indent}  `;
  const list = Array.isArray(value);
  const parts = Object.entries(value).map(([name, it]) => (list ? "" : `${camelCase(name)}: `) + source(it, inner));
  const line = parts.join(", ");
  if (line.length < 70) return list ? `[${line}]` : `{ ${line} }`;
  return `${list ? "[" : "{"}\n${parts.map((part) => `${inner}${part},\n`).join("")}${indent}${list ? "]" : "}"}`;
}

/** A construct with the tables, each exposed as an `ITable` for grants. */
export function cdk(tables: readonly TableResource[]): string {
  const bodies = tables.map((table) => {
    const name = camelCase(table.id);
    return `
    const ${name} = new CfnTable(this, "${table.id}", ${source(propertiesOf(table), "    ")});
    ${name}.applyRemovalPolicy(RemovalPolicy.RETAIN);
    this.${name} = Table.fromTableAttributes(this, "${table.id}Ref", {
      tableName: ${name}.ref,${table.input.StreamSpecification ? `\n      tableStreamArn: ${name}.attrStreamArn,` : ""}
      grantIndexPermissions: true,
    });
`;
  });
  return `import { RemovalPolicy } from "aws-cdk-lib";
import { CfnTable, type ITable, Table } from "aws-cdk-lib/aws-dynamodb";
import { Construct } from "constructs";

/** The tables of a Sparsely schema. */
export class Tables extends Construct {
${tables.map(({ id }) => `  readonly ${camelCase(id)}: ITable;\n`).join("")}
  constructor(scope: Construct, id: string) {
    super(scope, id);
${bodies.join("")}  }
}
`;
}
