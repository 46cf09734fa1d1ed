import type { GlobalSecondaryIndex, KeySchemaElement, LocalSecondaryIndex } from "@aws-sdk/client-dynamodb";
import type { TableResource } from "./cloudformation.js";

type Values = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

function valueText(value: Values[string]): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  // HCL has no \b or \f, and would run ${…} and %{…}.
  const escapes: Record<string, string> = { "\\b": "\\u0008", "\\f": "\\u000c", "${": "$${", "%{": "%%{" };
  return JSON.stringify(value).replace(/\\.|[$%]\{/g, (found) => escapes[found] ?? found);
}

function block(head: string, values: Values, blocks: readonly string[] = []): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const width = Math.max(...given.map(([name]) => name.length));
  const lines = given.map(([name, value]) => `${name.padEnd(width)} = ${valueText(value)}`);
  return `${head} {\n${[lines.join("\n"), ...blocks].join("\n\n").replace(/(^|\n)(?!\n)/g, "$1  ")}\n}`;
}

function keyOf(schema: readonly KeySchemaElement[] | undefined, type: string): string | undefined {
  return schema?.find(({ KeyType }) => KeyType === type)?.AttributeName;
}

type Capacity = Pick<GlobalSecondaryIndex, "ProvisionedThroughput" | "OnDemandThroughput">;

function provisioned({ ProvisionedThroughput: units }: Capacity): Values {
  return { read_capacity: units?.ReadCapacityUnits, write_capacity: units?.WriteCapacityUnits };
}

function onDemand({ OnDemandThroughput: max }: Capacity): string[] {
  const values = {
    max_read_request_units: max?.MaxReadRequestUnits,
    max_write_request_units: max?.MaxWriteRequestUnits,
  };
  return max ? [block("on_demand_throughput", values)] : [];
}

function indexValues({ IndexName, Projection }: LocalSecondaryIndex): Values {
  return {
    name: IndexName,
    projection_type: Projection?.ProjectionType,
    non_key_attributes: Projection?.NonKeyAttributes,
  };
}

function globalIndex(index: GlobalSecondaryIndex): string {
  const schema = index.KeySchema ?? [];
  // Older providers lack key_schema, so it is used only where nothing else will do.
  const multiple = new Set(schema.map(({ KeyType }) => KeyType)).size < schema.length;
  const keys = multiple ? {} : { hash_key: keyOf(schema, "HASH"), range_key: keyOf(schema, "RANGE") };
  const parts = multiple
    ? schema.map((it) => block("key_schema", { attribute_name: it.AttributeName, key_type: it.KeyType }))
    : [];
  return block("global_secondary_index", { ...indexValues(index), ...keys, ...provisioned(index) }, [
    ...parts,
    ...onDemand(index),
  ]);
}

function resource({ id, input, ttl }: TableResource): string {
  const values = {
    name: input.TableName,
    billing_mode: input.BillingMode,
    hash_key: keyOf(input.KeySchema, "HASH"),
    range_key: keyOf(input.KeySchema, "RANGE"),
    ...provisioned(input),
    stream_enabled: input.StreamSpecification?.StreamEnabled,
    stream_view_type: input.StreamSpecification?.StreamViewType,
    table_class: input.TableClass,
    deletion_protection_enabled: input.DeletionProtectionEnabled,
  };
  return block(`resource "aws_dynamodb_table" "${id.replace(/\B(?=[A-Z])/g, "_").toLowerCase()}"`, values, [
    ...(input.AttributeDefinitions ?? []).map((it) =>
      block("attribute", { name: it.AttributeName, type: it.AttributeType }),
    ),
    ...(input.GlobalSecondaryIndexes ?? []).map(globalIndex),
    ...(input.LocalSecondaryIndexes ?? []).map((it) =>
      block("local_secondary_index", { ...indexValues(it), range_key: keyOf(it.KeySchema, "RANGE") }),
    ),
    ...onDemand(input),
    ...(ttl === undefined ? [] : [block("ttl", { attribute_name: ttl, enabled: true })]),
  ]);
}

/** An `aws_dynamodb_table` resource for each table. */
export function terraform(tables: readonly TableResource[]): string {
  return `${tables.map(resource).join("\n\n")}\n`;
}
