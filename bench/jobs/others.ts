// The jobs that the peers lack, or leave to their users.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { marshall } from "@aws-sdk/util-dynamodb";
import * as migrate from "sparsely/migrate";
import { withTable } from "../emulator/fill.js";
import { BUILD, CLI } from "../harness/paths.js";
import { type Item, keyFields, pick, range, TABLE } from "../models/model.js";
import { order } from "../models/models.js";
import { type AnyDb, type Generated, loadGenerated, schemaSource, writeProject } from "../models/sparsely-schema.js";
import { indexKeysOf, primaryKeyOf } from "../repository/by-hand.js";
import { STOCK } from "./compared.js";
import type { Network, Stage } from "./network.js";

export interface OtherJob {
  readonly name: string;
  readonly stage: Stage;
  /** Stocks the table, and gives the work. */
  prepare(network: Network): Promise<() => Promise<unknown>>;
}

type Orders = AnyDb<"Order">["Order"];

const { index: _, ...unindexed } = order;
const plain = schemaSource([order]);

/** The schema files, each a variation of the one that is compared. */
const SOURCES = {
  plain,
  unindexed: schemaSource([unindexed]).replace(
    "globalIndexes:",
    'keyTypes: { gsi1pk: "string", gsi1sk: "string" }, $&',
  ),
  keysOnly: plain.replace('sort: "gsi1sk"', '$&, projection: "keys"'),
  sharded: schemaSource([order], { shards: 10 }),
  unique: plain.replace("queries:", 'unique: { placedAt: ["placedAt"] }, $&'),
  twoEntities: schemaSource([order, { ...order, name: "Copy" }]),
};

const generated = new Map<string, Promise<Generated<"Order">>>();
const partition = pick(order.item(0), order.key.partition);
const key = pick(order.item(0), keyFields(order));
const customers = range(20, (n) => ({ customerId: `customer-${n}` }));
const spread = STOCK.map((item, n) => ({ ...item, ...customers[n % customers.length] }));
const few = spread.slice(0, 2000);

/** The default rates would be all that is measured. */
const UNPACED = { readRate: 1e9, writeRate: 1e9 };

function load(source: keyof typeof SOURCES): Promise<Generated<"Order">> {
  if (!generated.has(source)) generated.set(source, loadGenerated(`jobs-${source}`, SOURCES[source]));
  return generated.get(source) as Promise<Generated<"Order">>;
}

async function stocked(network: Network, source: keyof typeof SOURCES, items: Item[]): Promise<Orders> {
  const db = (await load(source)).createDb({ client: network.client });
  await network.stock(async () => {
    await db.createTables();
    await db.Order.putMany(items);
  });
  return db.Order;
}

/** A job whose work gives the number of items that it dealt with. */
function job(
  name: string,
  [source, items, stage]: [keyof typeof SOURCES, Item[], Stage?],
  expected: number,
  work: (orders: Orders, network: Network) => Promise<number>,
): OtherJob {
  return {
    name,
    stage: stage ?? "replayed",
    async prepare(network) {
      const orders = await stocked(network, source, items);
      return async () => assert.equal(await work(orders, network), expected);
    },
  };
}

async function lengthOf(items: Promise<unknown>): Promise<number> {
  return ((await items) as unknown[]).length;
}

async function countOf(items: AsyncIterable<unknown>): Promise<number> {
  let count = 0;
  for await (const _ of items) count++;
  return count;
}

async function* streamOf(items: readonly Item[]): AsyncIterable<Item> {
  yield* items;
}

async function repairedBy(schema: object, options: migrate.ApplyOptions): Promise<number> {
  const { reports } = await migrate.apply(schema, { ...UNPACED, ...options });
  return reports.reduce((sum, { repaired }) => sum + repaired, 0);
}

async function totalAfterFiftyWriters(orders: Orders, changes: Item): Promise<number> {
  const results = await Promise.all(range(50, () => orders.update(key, changes)));
  return Math.max(...results.map(({ total }) => total as number));
}

/** The command exits with 0 only if its schema gives back every item that it sampled. */
async function pull(url: string): Promise<void> {
  const flags = ["--table", TABLE, "--endpoint", url, "--region", "us-east-1", "--read-rate", `${UNPACED.readRate}`];
  const env = { AWS_ACCESS_KEY_ID: "bench", AWS_SECRET_ACCESS_KEY: "bench" };
  await promisify(execFile)(process.execPath, [CLI, "pull", ...flags], { cwd: writeProject("pulled", {}), env });
}

export const OTHERS: readonly OtherJob[] = [
  job("putMany of a stream of 5,000", ["plain", []], 5000, (it) => it.putMany(streamOf(STOCK))),
  job("5,000 hydrated", ["keysOnly", STOCK], 5000, (it) => lengthOf(it.query.list(partition, { hydrate: true }).all())),
  job("5,000 in 10 shards", ["sharded", STOCK], 5000, (it) => lengthOf(it.query.list(partition).all())),
  job("A page of 20 in 10 shards, filtered", ["sharded", STOCK], 20, (it) =>
    lengthOf(it.query.list(partition, { where: { gift: true } }).all({ limit: 20 })),
  ),
  job("5,000 in 20 partitions", ["plain", spread], 5000, (it) => lengthOf(it.query.list(customers).all())),
  job("A scan of 5,000, iterated", ["plain", spread], 5000, (it) => countOf(it.scan())),
  job("A scan of 5,000 in 2 segments", ["plain", spread], 5000, (it) => lengthOf(it.scan({ segments: 2 }).all())),
  job("1,000 puts with a unique value", ["unique", [], "live"], 1000, (it) => lengthOf(it.putMany(few.slice(1000)))),
  job("Fifty writers add to a number", ["plain", [{ ...order.item(0), total: 0 }], "live"], 50, (it) =>
    totalAfterFiftyWriters(it, { add: { total: 1 } }),
  ),
  job("Fifty writers that must read first", ["plain", [{ ...order.item(0), total: 0 }], "live"], 50, (it) =>
    totalAfterFiftyWriters(it, { add: { total: 1 }, set: { status: "shipped" } }),
  ),
  job("A backfill of 2,000", ["unindexed", few, "live"], 2000, async (_, { client }) =>
    repairedBy((await load("plain")).schema, { client }),
  ),
  job("A copy of 2,000", ["twoEntities", few, "live"], 2000, async (_, { client }) => {
    const schema = (await load("twoEntities")).schema as Record<"Order" | "Copy", never>;
    return repairedBy(schema, { client, rewrites: [migrate.copy(schema.Order, schema.Copy)] });
  }),
  {
    name: "sparsely pull of 5,000, in a process whose CPU is not counted",
    stage: "replayed",
    async prepare(network) {
      await stocked(network, "plain", spread);
      return () => pull(network.url);
    },
  },
  {
    name: "An import of 5,000 into the emulator",
    stage: "live",
    async prepare() {
      const file = join(BUILD, "import.jsonl");
      const rows = spread.map((item) => ({ ...item, ...primaryKeyOf(order, item), ...indexKeysOf(order, item) }));
      writeFileSync(file, rows.map((row) => JSON.stringify({ Item: marshall(row) })).join("\n"));
      return async () => assert.equal(await withTable().importItems(TABLE, file), rows.length);
    },
  },
];
