import { compile } from "../harness/compile.js";
import { TABLE } from "../models/model.js";
import { order } from "../models/models.js";
import { electroSchema, oneTableSchema } from "../models/peer-schemas.js";
import { generate, schemaSource, writeProject } from "../models/sparsely-schema.js";
import { prune } from "./prune.js";

const APPS = {
  Sparsely: `import { createDb } from "./schema.generated.js";
    export const put = (client, item) => createDb({ client }).Order.put(item);`,
  ElectroDB: `import { Entity } from "electrodb";
    const schema = ${JSON.stringify(electroSchema(order))};
    export const put = (client, item) => new Entity(schema, { client, table: "${TABLE}" }).put(item).go();`,
  OneTable: `import { Table } from "dynamodb-onetable";
    const schema = ${JSON.stringify(oneTableSchema(order))};
    export const put = (client, item) =>
      new Table({ name: "${TABLE}", client, schema, partial: false }).getModel("Order").create(item);`,
};

export type AppName = keyof typeof APPS;

/** Writes a program of one entity, whose app.js exports `put(client, item)`, and gives its folder. */
export function writeApp(name: AppName, project: string = name): string {
  const schema = name === "Sparsely" && { "schema.ts": schemaSource([order]) };
  const folder = writeProject(`app-${project}`, { "app.ts": APPS[name], ...schema });
  if (schema) generate(folder);
  compile(folder);
  return folder;
}

/** Sparsely's program at its floor. */
export async function writePrunedApp(): Promise<string> {
  const folder = writeApp("Sparsely", "pruned");
  await prune(folder);
  return folder;
}
