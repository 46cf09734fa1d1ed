// What a program of one plain entity can ask of its database: every method, and the usual failures.
import assert from "node:assert/strict";
import { createEmulator, type Emulator, type Fault } from "sparsely/emulator";
import { sdkClient } from "../harness/tape.js";
import { pick, range, TABLE as TableName } from "../models/model.js";
import { order } from "../models/models.js";
import type { AnyDb, Generated } from "../models/sparsely-schema.js";

type Db = AnyDb<"Order">;

const item = order.item(0);
const key = pick(item, ["customerId", "orderId"]);
const partition = pick(item, ["customerId"]);
const missing = { ...key, orderId: "none" };

async function reads(db: Db, emulator: Emulator): Promise<void> {
  const { Order } = db;
  const open = Order.query.list({ ...partition, status: "open", placedAt: { gte: "2000" } });
  const { prev } = await open.page({ limit: 1, cursor: (await open.page({ limit: 1 })).next });
  await open.page({ limit: 1, cursor: prev });
  open.explain({ limit: 1, maxRead: 10 });
  await Order.get(key, { select: ["total"] });
  const where = { or: [{ note: { contains: "door" } }, { tags: { size: 3 } }], not: { total: { between: [1, 2] } } };
  const several = [partition, { customerId: "other" }];
  for (const order of ["asc", "desc"]) {
    const merged = Order.query.list(several, { where, select: ["total", "address.city"], order });
    await merged.page({ limit: 2, cursor: (await merged.page({ limit: 2 })).next });
  }
  await Order.query.list({ ...partition, status: { gte: "open" } }, { hydrate: true }).first();
  await Order.query.list({ ...partition, status: "open", placedAt: { lt: "2100" } }).count();
  assert.equal((await Order.query.list(partition).all()).length, 2500);
  const scan = Order.scan({ where: { total: { gt: 10 } }, segments: 2 });
  await scan.page({ limit: 1, cursor: (await scan.page({ limit: 1 })).next });
  await Promise.all([Order.getMany([key]), Order.load(key, { onCapacity() {} })]);
  await db.transactGet((read) => [read.Order.get(key)]);
  await db.batchGet((read) => [read.Order.get(key)]);
  const [NewImage] = emulator.execute("Scan", { TableName }).Items ?? [];
  assert.ok(db.parse(NewImage as never));
  const record = { eventName: "MODIFY", dynamodb: { Keys: Order.keyOf(key), NewImage, OldImage: NewImage } };
  assert.equal(db.changes({ Records: [record] } as never).length, 1);
}

async function writes(db: Db): Promise<void> {
  const { Order } = db;
  await Order.update(key, { set: { status: "open" }, add: { total: 5 } }, { if: { total: { lt: 500 } } });
  await Order.upsert(key, { set: { "address.city": "York" }, append: { tags: ["gift"] }, remove: ["lines[0]"] });
  await Order.update(key, { add: { total: 0.1 }, setIfAbsent: { note: "" } }, { once: true, returning: "old" });
  for (const _ of ["first", "repeated"]) {
    await db.transact((tx) => [tx.Order.check(key), tx.Order.put(order.item(3))], {
      token: "once",
    });
  }
  await db.transact((tx) => [tx.Order.put(item, { returning: "old" })]);
  db.explain((tx) => tx.Order.update(key, { set: { status: "open" } }), { current: [item] });
  await db.batchWrite((batch) => [batch.Order.put(order.item(4))]);
  await Order.update(
    key,
    { set: { lines: [] }, prepend: { tags: ["late"] } },
    { if: { note: { beginsWith: "L" }, status: { in: ["open"] }, tags: { contains: "web" } } },
  );
  await Order.delete(key);
  const { customerId, orderId, ...rest } = item;
  await Order.upsert({ customerId, orderId }, { set: rest });
  await Order.deleteMany(await Order.query.list(partition).all({ limit: 30 }));
  await Order.deleteMany(Order.query.list(partition));
}

async function failures(db: Db, emulator: Emulator): Promise<void> {
  const { Order } = db;
  const meeting = (fault: Fault, call: () => Promise<unknown>): Promise<unknown> => {
    const injected = emulator.inject(fault);
    return call().finally(() => injected.remove());
  };
  await meeting({ kind: "lostReply" }, () => Order.put(item));
  await meeting({ kind: "conflict" }, () => db.transact((tx) => [tx.Order.put(item)], { token: "twice" }));
  await meeting({ kind: "throttle" }, () => Order.putMany([item]));
  await assert.rejects(meeting({ kind: "lostReply" }, () => Order.update(key, { add: { total: 1 } })));
  await assert.rejects(meeting({ kind: "unprocessed", rate: 1 }, () => Order.putMany([item])));
  await assert.rejects(Order.create(item));
  await assert.rejects(Order.put({ ...item, total: "none" }));
  await assert.rejects(Order.update(missing, { set: { total: 1 } }));
  await assert.rejects(db.transact((tx) => [tx.Order.delete(key, { if: { total: 0 } }), tx.Order.check(missing)]));
  emulator.execute("PutItem", { TableName, Item: { ...Order.keyOf(key), total: { S: "none" } } } as never);
  await assert.rejects(Order.get(key));
}

/** Calls that are refused before they are sent. */
async function mistakes(db: Db): Promise<void> {
  const { Order } = db;
  await assert.rejects(Order.query.list({ ...partition, total: 1 }).all());
  await assert.rejects(Order.query.list(partition).page({ cursor: "none" }));
  await assert.rejects(Order.query.list(partition, { where: { gift: true } }).page({ maxRead: 5 }));
  await assert.rejects(Order.update(key, { set: { address: item.address, "address.city": "York" } }));
  await assert.rejects(Order.update(key, { set: { totl: 1 } }));
  await assert.rejects(Order.upsert(missing, { set: { total: 1 } }));
  await assert.rejects(Order.putMany([{ ...item, note: "x".repeat(500_000) }]));
  assert.throws(() => db.changes({ Records: [{}] } as never));
}

/** A row of another writer's, whose key is not the one that its fields give. */
async function foreignRow({ Order }: Db, emulator: Emulator): Promise<void> {
  await Order.put(item);
  const { Item } = emulator.execute("GetItem", { TableName, Key: Order.keyOf(key) } as never);
  for (const S of ["Order#OTHER", "Order#a b"])
    emulator.execute("PutItem", { TableName, Item: { ...Item, sk: { S } } });
  const invalid: unknown[] = [];
  await Order.scan({ onInvalid: (error: unknown) => invalid.push(error) }).all();
  assert.equal(invalid.length, 2);
}

export async function tour({ createDb }: Generated<"Order">): Promise<void> {
  const emulator = createEmulator();
  const server = await emulator.listen({ port: 0 });
  const client = sdkClient({ endpoint: server.url });
  const db = createDb({ client, cursorSecret: "sixteen characters", beforeWrite: () => [] });
  await db.createTables();
  await createDb({ client }).Order.create(item);
  await db.Order.putMany(range(2500, order.item));
  await reads(db, emulator);
  await writes(db);
  await failures(db, emulator);
  await mistakes(createDb({ client }));
  await foreignRow(db, emulator);
  client.destroy();
  await server.close();
}
