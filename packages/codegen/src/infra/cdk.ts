import type { CreateTableCommandInput, GlobalSecondaryIndex } from "@aws-sdk/client-dynamodb";
import { literal } from "../text.js";
import { refuseDynamicReferences } from "./cloudformation.js";
import { byResourceId, HEADER, type InfraTable, keyNames, refuseNames } from "./tables.js";

/** Properties as code. Undefined ones are left out. */
type Props = Record<string, string | number | boolean | undefined>;

const ATTRIBUTE_TYPES = { S: "STRING", N: "NUMBER", B: "BINARY" } as const;

function member(enumeration: string, name: string | undefined): string | undefined {
  return name && `dynamodb.${enumeration}.${name}`;
}

function keyProps(
  table: CreateTableCommandInput,
  { KeySchema }: Partial<GlobalSecondaryIndex>,
  role: "HASH" | "RANGE",
): Props {
  const prop = role === "HASH" ? "partitionKey" : "sortKey";
  const attributes = keyNames(KeySchema, role).map((name) => {
    const type = table.AttributeDefinitions?.find((it) => it.AttributeName === name)?.AttributeType ?? "S";
    return `{ name: ${literal(name)}, type: ${member("AttributeType", ATTRIBUTE_TYPES[type])} }`;
  });
  if (attributes.length < 2) return { [prop]: attributes[0] };
  return { [`${prop}s`]: `[\n${attributes.map((it) => `        ${it},\n`).join("")}      ]` };
}

function capacityProps({ ProvisionedThroughput, OnDemandThroughput }: Partial<GlobalSecondaryIndex>): Props {
  return {
    readCapacity: ProvisionedThroughput?.ReadCapacityUnits,
    writeCapacity: ProvisionedThroughput?.WriteCapacityUnits,
    maxReadRequestUnits: OnDemandThroughput?.MaxReadRequestUnits,
    maxWriteRequestUnits: OnDemandThroughput?.MaxWriteRequestUnits,
  };
}

function indexProps(table: CreateTableCommandInput, index: GlobalSecondaryIndex, isGlobal: boolean): Props {
  const { ProjectionType, NonKeyAttributes } = index.Projection ?? {};
  return {
    indexName: literal(index.IndexName as string),
    ...(isGlobal && keyProps(table, index, "HASH")),
    ...keyProps(table, index, "RANGE"),
    projectionType: member("ProjectionType", ProjectionType),
    nonKeyAttributes: NonKeyAttributes && `[${NonKeyAttributes.map(literal).join(", ")}]`,
    ...capacityProps(index),
  };
}

function call(start: string, props: Props): string {
  const lines = Object.entries(props).flatMap(([name, code]) =>
    code === undefined ? [] : `      ${name}: ${code},\n`,
  );
  return `    ${start}{\n${lines.join("")}    });`;
}

function propertyOf(id: string): string {
  return id.replace(/^./, (letter) => letter.toLowerCase());
}

function statementsOf(id: string, { createTable: table, timeToLive }: InfraTable): string[] {
  const self = `this.${propertyOf(id)}`;
  const ttl = timeToLive?.TimeToLiveSpecification?.AttributeName;
  return [
    "",
    call(`${self} = new dynamodb.Table(this, ${literal(id)}, `, {
      tableName: literal(table.TableName as string),
      ...keyProps(table, table, "HASH"),
      ...keyProps(table, table, "RANGE"),
      billingMode: member("BillingMode", table.BillingMode),
      ...capacityProps(table),
      timeToLiveAttribute: ttl && literal(ttl),
      stream: member("StreamViewType", table.StreamSpecification?.StreamViewType),
      tableClass: member("TableClass", table.TableClass),
      deletionProtection: table.DeletionProtectionEnabled,
      removalPolicy: "RemovalPolicy.RETAIN",
    }),
    ...(table.GlobalSecondaryIndexes ?? []).map((it) =>
      call(`${self}.addGlobalSecondaryIndex(`, indexProps(table, it, true)),
    ),
    ...(table.LocalSecondaryIndexes ?? []).map((it) =>
      call(`${self}.addLocalSecondaryIndex(`, indexProps(table, it, false)),
    ),
  ];
}

/** A TypeScript construct. It uses `Table`, since `TableV2` cannot have a fixed write capacity. */
export function printCdk(tables: readonly InfraTable[]): string {
  refuseDynamicReferences(tables);
  refuseNames(tables, (name) => /[$#]\{Token\[/.test(name), "the CDK would take it for a token");
  const resources = [...byResourceId(tables)];
  return [
    `// ${HEADER}`,
    'import { aws_dynamodb as dynamodb, RemovalPolicy } from "aws-cdk-lib";',
    'import { Construct } from "constructs";',
    "",
    "/** The tables of the schema. They outlive the stack. */",
    "export class Tables extends Construct {",
    ...resources.map(([id]) => `  readonly ${propertyOf(id)}: dynamodb.Table;`),
    "",
    "  constructor(scope: Construct, id: string) {",
    "    super(scope, id);",
    ...resources.flatMap(([id, table]) => statementsOf(id, table)),
    "  }",
    "}",
    "",
  ].join("\n");
}
