import type { CreateTableInput, KeySchemaElement, TableDescription } from "@aws-sdk/client-dynamodb";
import type { Emulator } from "sparsely/emulator";
import { tableDefinition } from "#core/model/table-definition.js";
import { loadModel } from "../load/load-model.js";
import { realTableNames, type TableNames } from "../load/table-names.js";

/** A table's keys and indexes, as text that is equal when they are. */
function layoutOf(table: CreateTableInput | TableDescription): string {
  const types = new Map(table.AttributeDefinitions?.map((each) => [each.AttributeName, each.AttributeType]));
  const keyOf = (key: KeySchemaElement[] = []): unknown =>
    key.map(({ AttributeName, KeyType }) => [AttributeName, KeyType, types.get(AttributeName)]);
  const indexes = [...(table.GlobalSecondaryIndexes ?? []), ...(table.LocalSecondaryIndexes ?? [])].map(
    ({ IndexName, KeySchema, Projection }) =>
      JSON.stringify([
        IndexName,
        keyOf(KeySchema),
        Projection?.ProjectionType,
        Projection?.NonKeyAttributes?.toSorted(),
      ]),
  );
  return JSON.stringify([keyOf(table.KeySchema), indexes.sort()]);
}

function describe(emulator: Emulator, TableName: string | undefined): TableDescription | undefined {
  try {
    return emulator.execute("DescribeTable", { TableName }).Table;
  } catch (error) {
    if ((error as Error).name === "ResourceNotFoundException") return undefined;
    throw error;
  }
}

/** Creates the tables of a schema file that the emulator lacks. One that exists is never changed. */
export async function createSchemaTables(emulator: Emulator, schema: string, overrides?: TableNames): Promise<void> {
  const model = await loadModel(schema);
  const names = realTableNames(model, overrides);
  for (const table of model.tables) {
    const definition = tableDefinition(table, names[table.name]);
    const { TableName } = definition;
    const existing = describe(emulator, TableName);
    if (!existing) {
      emulator.execute("CreateTable", definition);
      console.log(`Created table ${TableName}`);
    } else if (layoutOf(existing) !== layoutOf(definition)) {
      console.error(`warning: the stored table ${TableName} has other keys or indexes than ${schema}. Migrate it.`);
    }
    const AttributeName = table.declaration.ttl;
    if (AttributeName !== undefined && !existing) {
      emulator.execute("UpdateTimeToLive", { TableName, TimeToLiveSpecification: { Enabled: true, AttributeName } });
    }
  }
}
