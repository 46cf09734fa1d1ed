import { serve } from "@hono/node-server";
import { createApp } from "./app.js";
import { createDb, type Db } from "./schema.generated.js";

/** The named table, by the SDK's standard configuration or, with no name, an empty emulator. */
async function openDb(tableName: string | undefined): Promise<Db> {
  if (tableName) return createDb({ tableNames: { tracker: tableName } });
  const { createEmulator } = await import("sparsely/emulator");
  const db = createDb({ client: createEmulator().client() });
  await db.createTables();
  return db;
}

const { TRACKER_TABLE, PORT } = process.env;
const app = createApp({ db: await openDb(TRACKER_TABLE), now: Date.now });

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(PORT ?? 3000) }, ({ address, port }) => {
  console.log(
    `Serving http://${address}:${port} from ${TRACKER_TABLE ? `the table ${TRACKER_TABLE}` : "the emulator"}`,
  );
});
