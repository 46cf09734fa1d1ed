// What a program of one plain entity can ask of its database. Each tour adds to those before it.
import assert from "node:assert/strict";
import type { Emulator, Fault } from "sparsely/emulator";
import { pick, range, TABLE as TableName } from "../models/model.js";
import { order } from "../models/models.js";
import type { AnyDb } from "../models/sparsely-schema.js";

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
  await Order.query.list(several, { where, select: ["total", "address.city"], order: "desc" }).page({ limit: 2 });
  await Order.query.list({ ...partition, status: { gte: "open" } }, { hydrate: true }).first();
  await Order.query.list({ ...partition, status: "open", placedAt: { lt: "2100" } }).count();
  for await (const _ of Order.query.list(partition));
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
  await Order.upsert(key, { set: { "address.city": "York" }, append: { tags: ["gift"] }, remove: ["lines[0]"] });
  await Order.update(key, { add: { total: 0.1 }, setIfAbsent: { note: "" } }, { once: true, returning: "old" });
  await db.transact((tx) => [tx.Order.check(key), tx.Order.put(order.item(3))], { token: "once" });
  db.explain((tx) => tx.Order.update(key, { set: { status: "open" } }), { current: [item] });
  await db.batchWrite((batch) => [batch.Order.put(order.item(4))]);
  await Order.update(
    key,
    { set: { lines: [] }, prepend: { tags: ["late"] } },
    { if: { note: { beginsWith: "L" }, status: { in: ["open"] }, tags: { contains: "web" } } },
  );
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

export const TOURS: Record<string, (db: Db, emulator: Emulator) => Promise<void>> = {
  async "declaring the model, and a put"({ Order }) {
    await Order.put(item);
  },
  async "that, with get, update, delete and a query"({ Order }) {
    await Order.update(key, { set: { status: "shipped" }, add: { total: 5 } }, { if: { total: { lt: 500 } } });
    assert.deepEqual(await Order.query.list(partition).all(), [await Order.get(key)]);
    await Order.delete(key);
  },
  async "that, with the other methods"(db, emulator) {
    await db.createTables();
    await db.Order.create(item);
    await db.Order.putMany(range(2500, order.item));
    await reads(db, emulator);
    await writes(db);
  },
  "that, with refusals, lost replies and invalid items": failures,
};
