// Generated repositories on the emulator, so that both take part.
import assert from "node:assert/strict";
import { createEmulator, type Emulator } from "sparsely/emulator";
import { apply } from "sparsely/migrate";
import { withTable } from "../emulator/fill.js";
import { type Item, keyFields, pick, range, TABLE as TableName } from "../models/model.js";
import { order } from "../models/models.js";
import { type AnyDb, type Generated, loadGenerated, schemaSource } from "../models/sparsely-schema.js";
import type { Check, Work } from "./check.js";

type Orders = Generated<"Order">;

const partition = pick(order.item(0), order.key.partition);
const keyOf = (item: Item): Item => pick(item, keyFields(order));
const loaded = new Map<string, Promise<Orders>>();

function load(name: string, source: string): Promise<Orders> {
  if (!loaded.has(name)) loaded.set(name, loadGenerated(`growth-${name}`, source));
  return loaded.get(name) as Promise<Orders>;
}

const indexed = (): Promise<Orders> => load("indexed", schemaSource([order]));

async function stocked(orders: Orders, items: Item[], emulator: Emulator = withTable()): Promise<AnyDb<"Order">> {
  const db = orders.createDb({ client: emulator.client() });
  await db.createTables();
  await db.Order.putMany(items);
  return db;
}

async function shardedQuery(shards: number, count: number): Promise<Work> {
  const orders = await load(`shards-${shards}`, schemaSource([order], { shards }));
  const db = await stocked(orders, range(count, order.item));
  return async () => {
    let found = 0;
    let cursor: string | undefined;
    do {
      const { items, next } = await db.Order.query.list(partition).page({ limit: 100, cursor });
      found += items.length;
      cursor = next;
    } while (cursor);
    assert.equal(found, count);
  };
}

export const REPOSITORY_CHECKS: readonly Check[] = [
  {
    name: "Batches: put, get and delete N items",
    size: 300,
    async prepare(size) {
      const { Order } = await stocked(await indexed(), []);
      const items = range(size, order.item);
      const keys = items.map(keyOf);
      return async () => {
        await Order.putMany(items);
        assert.equal((await Order.getMany(keys)).filter(Boolean).length, size);
        await Order.deleteMany(keys);
        assert.equal(await Order.query.list(partition).count(), 0);
      };
    },
  },
  {
    name: "Transactions: update N items in one, and read them in one",
    size: 10,
    async prepare(size) {
      const items = range(size, order.item);
      const keys = items.map(keyOf);
      const db = await stocked(await indexed(), items);
      return async (total) => {
        await db.transact((tx) => keys.map((key) => tx.Order.update(key, { set: { total } })));
        const found = await db.transactGet((read) => keys.map((key) => read.Order.get(key)));
        assert.equal(found.filter((item) => item?.total === total).length, size);
      };
    },
  },
  { name: "Sharded query: page through N items in 10 shards", size: 500, prepare: (size) => shardedQuery(10, size) },
  { name: "Sharded query: page through 500 items in N shards", size: 10, prepare: (size) => shardedQuery(size, 500) },
  {
    name: "Backfill: give N items the keys of a new query",
    size: 300,
    async prepare(size) {
      const before = createEmulator();
      const { index, ...unindexed } = order;
      await stocked(await load("unindexed", schemaSource([unindexed])), range(size, order.item), before);
      const { schema } = await indexed();
      return async () => {
        const emulator = before.fork();
        await apply(schema, { client: emulator.client(), readRate: 1e9, writeRate: 1e9 });
        const { Table } = emulator.execute("DescribeTable", { TableName });
        assert.equal(Table?.GlobalSecondaryIndexes?.[0]?.ItemCount, size);
      };
    },
  },
];
