// What users deploy: one handler with all that it imports, in one minified file.
import { join } from "node:path";
import { type BuildOptions, buildSync } from "esbuild";
import { compile } from "../harness/compile.js";
import { TABLE } from "../models/model.js";
import { order } from "../models/models.js";
import { electroSchema } from "../models/peer-schemas.js";
import { generate, schemaSource, writeProject } from "../models/sparsely-schema.js";
import { prune } from "./prune.js";

/** Each declares its model once, as a handler's module does, and defines `put(item)`. */
const PUTS = {
  "The bare SDK": `import { PutItemCommand } from "@aws-sdk/client-dynamodb";
    import { marshall } from "@aws-sdk/util-dynamodb";
    const keysOf = ({ customerId, orderId, status, placedAt }) =>
      ({ pk: customerId, sk: orderId, gsi1pk: customerId, gsi1sk: status + "#" + placedAt });
    const put = (item) =>
      client.send(new PutItemCommand({ TableName: "${TABLE}", Item: marshall({ ...item, ...keysOf(item) }) }));`,
  ElectroDB: `import { Entity } from "electrodb";
    const Order = new Entity(${JSON.stringify(electroSchema(order))}, { client, table: "${TABLE}" });
    const put = (item) => Order.put(item).go();`,
  Sparsely: `import { createDb } from "./schema.generated.js";
    const db = createDb({ client });
    const put = (item) => db.Order.put(item);`,
};

interface Recipe {
  readonly put: string;
  readonly zod?: "zod" | "zod/mini";
  readonly isPruned?: boolean;
}

const HANDLERS = {
  "The bare SDK": { put: PUTS["The bare SDK"] },
  ElectroDB: { put: PUTS.ElectroDB },
  "Sparsely with zod": { put: PUTS.Sparsely, zod: "zod" },
  "Sparsely with zod/mini": { put: PUTS.Sparsely, zod: "zod/mini" },
  "The floor with zod": { put: PUTS.Sparsely, zod: "zod", isPruned: true },
  "The floor with zod/mini": { put: PUTS.Sparsely, zod: "zod/mini", isPruned: true },
} satisfies Record<string, Recipe>;

export type HandlerName = keyof typeof HANDLERS;
export const HANDLER_NAMES = Object.keys(HANDLERS) as HandlerName[];

/** Microseconds from the start of a process to its first reply. */
export interface ColdStart {
  readonly wall: number;
  readonly cpu: number;
}

function handlerSource(put: string): string {
  return `import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
    const [endpoint, event] = process.argv.slice(2);
    const credentials = { accessKeyId: "bench", secretAccessKey: "bench" };
    const client = new DynamoDBClient({ region: "us-east-1", endpoint, credentials });
    ${put}
    put(JSON.parse(event)).then(() => {
      const { user, system } = process.cpuUsage();
      console.log(JSON.stringify({ wall: performance.now() * 1000, cpu: user + system }));
      client.destroy();
    });`;
}

/** CommonJS, as the CDK and SAM write by default, from the ES modules of each package that has them. */
const BUNDLING: BuildOptions = {
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  mainFields: ["module", "main"],
};

export interface Handler {
  /** The bundle, SDK included. It takes an endpoint and an item as arguments, and prints a `ColdStart`. */
  readonly script: string;
  /** The bytes of a bundle that leaves the SDK to the platform. */
  readonly bytes: number;
  readonly zod: Recipe["zod"];
}

export async function bundleHandler(name: HandlerName): Promise<Handler> {
  const { put, zod, isPruned }: Recipe = HANDLERS[name];
  const schema = zod && { "schema.ts": schemaSource([order], {}, zod) };
  const folder = writeProject(`handler-${name.replace(/\W/g, "-")}`, { "handler.ts": handlerSource(put), ...schema });
  if (schema) generate(folder);
  if (isPruned) {
    compile(folder);
    await prune(folder);
  }
  // The repository's tsconfig would lead "sparsely" to its source, and not to the build.
  const options = { ...BUNDLING, entryPoints: [join(folder, "handler.ts")], tsconfigRaw: {} };
  const script = join(folder, "bundle.cjs");
  buildSync({ ...options, outfile: script });
  const { outputFiles } = buildSync({ ...options, external: ["@aws-sdk/*"], write: false });
  return { script, zod, bytes: outputFiles.reduce((sum, { contents }) => sum + contents.length, 0) };
}
