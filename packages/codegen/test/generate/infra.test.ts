import { createRequire } from "node:module";
import { join } from "node:path";
import { parse } from "@cdktf/hcl2json";
import { App, Stack } from "aws-cdk-lib";
import { Template } from "aws-cdk-lib/assertions";
import { table } from "sparsely";
import { infrastructure, loadModel } from "sparsely/codegen";
import ts from "typescript";
import { expect, test } from "vitest";
import { fixtures } from "./support.js";

const keys = (it) =>
  it.key_schema?.map((key) => ({ AttributeName: key.attribute_name, KeyType: key.key_type })) ??
  [
    { AttributeName: it.hash_key, KeyType: "HASH" },
    { AttributeName: it.range_key, KeyType: "RANGE" },
  ].filter((key) => key.AttributeName);
const common = (it) => ({
  KeySchema: keys(it),
  ProvisionedThroughput: it.read_capacity && {
    ReadCapacityUnits: it.read_capacity,
    WriteCapacityUnits: it.write_capacity,
  },
  OnDemandThroughput: it.on_demand_throughput?.map((max) => ({ MaxReadRequestUnits: max.max_read_request_units }))[0],
});
const index = (it) => ({
  ...common(it),
  IndexName: it.name,
  Projection: { ProjectionType: it.projection_type, NonKeyAttributes: it.non_key_attributes },
});

test("all four forms describe the same table", async () => {
  const { tables } = await loadModel(join(fixtures, "schemas/everything.ts"));
  const globalIndexes = { byB: { partition: "b", throughput: { read: 3, write: 4 } } };
  const provisioned = table({
    name: "2-fixed",
    key: { partition: "a" },
    throughput: { read: 1, write: 2 },
    globalIndexes,
  });
  for (const declared of [...tables, provisioned]) {
    const emit = (format) => infrastructure({ tables: [declared], entities: [], collections: [] }, { format });
    const input = JSON.parse(emit("create-table"));
    const [resource] = Object.values(JSON.parse(emit("cloudformation")).Resources);
    const { ttl } = declared.declaration;
    expect(resource.Properties).toEqual({
      ...input,
      StreamSpecification: input.StreamSpecification && { StreamViewType: "NEW_AND_OLD_IMAGES" },
      TimeToLiveSpecification: ttl && { AttributeName: ttl, Enabled: true },
    });

    const exports = {};
    const { outputText } = ts.transpileModule(emit("cdk"), {
      compilerOptions: { module: "commonjs", target: "es2022" },
    });
    new Function("exports", "require", outputText)(exports, createRequire(import.meta.url));
    const stack = new Stack(new App());
    new exports.Tables(stack, "Tables");
    expect(Object.values(Template.fromStack(stack).toJSON().Resources)).toEqual([resource]);

    const [[hcl]] = Object.values((await parse("main.tf", emit("terraform"))).resource.aws_dynamodb_table);
    expect(hcl.ttl?.[0].attribute_name).toBe(ttl);
    expect({
      ...common(hcl),
      TableName: hcl.name,
      BillingMode: hcl.billing_mode,
      AttributeDefinitions: hcl.attribute.map((it) => ({ AttributeName: it.name, AttributeType: it.type })),
      GlobalSecondaryIndexes: hcl.global_secondary_index.map(index),
      LocalSecondaryIndexes: hcl.local_secondary_index?.map((it) => index({ ...it, hash_key: hcl.hash_key })),
      StreamSpecification: hcl.stream_enabled && { StreamEnabled: true, StreamViewType: hcl.stream_view_type },
      TableClass: hcl.table_class,
      DeletionProtectionEnabled: hcl.deletion_protection_enabled,
    }).toEqual(input);
  }
});
