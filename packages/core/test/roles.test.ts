import { describe, expect } from "vitest";
import { z } from "zod";
import { behaviour } from "./support/backends.js";
import { fails, generalTable, key, rawThing, things, times } from "./support/helpers.js";

const test = behaviour();

describe("create, put and delete", () => {
  const schema = things({ name: z.string().optional(), count: z.int().default(0) });

  test("create fails if the item is there, and put replaces all of it", async (open) => {
    const { db } = await open(schema);
    expect(await db.Thing.create({ ...key, name: "a" })).toEqual({ ...key, name: "a", count: 0 });
    expect(await fails(db.Thing.create(key), "AlreadyExists", /id: 'a'/)).toMatchObject({ entity: "Thing", key });
    await db.Thing.put(key);
    expect(await db.Thing.get(key)).toEqual({ ...key, count: 0 });
  });

  test("delete gives the old item, or undefined", async (open) => {
    const { db } = await open(schema);
    const item = await db.Thing.put(key);
    expect([await db.Thing.delete(item), await db.Thing.delete(key), await db.Thing.get(key)]).toEqual([
      item,
      undefined,
      undefined,
    ]);
  });

  test("a failed condition carries the current item and changes nothing", async (open) => {
    const { db } = await open(schema);
    const options = { if: { count: { gt: 0 } } };
    expect((await fails(db.Thing.delete(key, options), "ConditionFailed")).current).toBeUndefined();
    const current = await db.Thing.put(key);
    for (const write of [
      () => db.Thing.put({ ...key, name: "b" }, options),
      () => db.Thing.update(key, { set: { name: "b" } }, options),
      () => db.Thing.delete(key, options),
    ]) {
      expect(await fails(write, "ConditionFailed")).toMatchObject({ key, current });
    }
    expect(await db.Thing.get(key)).toEqual(current);
  });
});

describe("readonly fields", () => {
  const schema = things(
    { owner: z.string().default("nobody"), name: z.string().optional() },
    { readonly: ["owner"], queries: { byOwner: { index: "all", partition: "{owner}", sort: "{id}" } } },
  );

  test("keep their value, and its index key, through every write", async (open) => {
    const { db } = await open(schema);
    await db.Thing.upsert(key, { setIfAbsent: { owner: "ann" } });
    await fails(db.Thing.update(key, { set: { owner: "bob" } }), "InvalidInput", /readonly/);
    await fails(db.Thing.put({ ...key, owner: "bob" }), "InvalidInput", /readonly/);
    await db.Thing.upsert(key, { setIfAbsent: { owner: "bob" } });
    await db.Thing.putMany([key]);
    expect(await db.Thing.put({ ...key, name: "b" })).toEqual({ ...key, owner: "ann", name: "b" });
    expect(await db.Thing.query.byOwner({ owner: "ann" }).count()).toBe(1);
  });

  test("are not filled in later by an upsert", async (open) => {
    const shape = { origin: z.string().optional(), labels: z.record(z.string(), z.int()).default({}) };
    const { db } = await open(things(shape, { readonly: ["origin", "labels"] }));
    const changes = { setIfAbsent: { origin: "web", "labels.a": 1 } };
    const item = await db.Thing.create(key);
    expect(await db.Thing.upsert(key, changes)).toEqual(item);
    expect(await db.Thing.upsert({ id: "b" }, changes)).toEqual({ id: "b", origin: "web", labels: { a: 1 } });
  });

  test("can be put again as they were read, when they are stored as nothing", async (open) => {
    const shape = { tags: z.set(z.string()), allPk: z.string().nullable(), made: z.number() };
    let now = 1;
    const roles = { readonly: ["tags", "allPk"], timestamps: { created: "made" } };
    const { db, rows } = await open(things(shape, roles), { now: () => now++ });
    const given = { ...key, tags: new Set(), allPk: null };
    const item = await db.Thing.put(given);
    expect(await db.Thing.put(given)).toEqual(item);
    expect(await rows()).toEqual([rawThing({ made: { N: "1" } })]);
  });
});

describe("versions", () => {
  const schema = things({ version: z.int(), count: z.int().default(0) }, { version: "version" });

  test("count every write", async (open) => {
    const { db } = await open(schema);
    expect((await db.Thing.upsert(key, {})).version).toBe(1);
    expect((await db.Thing.upsert(key, { add: { count: 1 } })).version).toBe(2);
    expect((await db.Thing.put(await db.Thing.get(key))).version).toBe(3);
    expect((await db.Thing.update(key, { set: { count: 5 } }, { version: 3 })).version).toBe(4);
    expect((await db.Thing.create({ id: "b", version: 9 })).version).toBe(1);
  });

  test("refuse a write from an older read", async (open) => {
    const { db } = await open(schema);
    const stale = await db.Thing.create(key);
    const current = await db.Thing.update(key, { add: { count: 1 } });
    for (const write of [
      () => db.Thing.put(stale),
      () => db.Thing.update(key, {}, { version: 1 }),
      () => db.Thing.upsert(key, {}, { version: 1 }),
      () => db.Thing.delete(key, { version: 1 }),
    ]) {
      expect(await fails(write, "VersionConflict")).toMatchObject({ expected: 1, actual: 2, current });
    }
    await fails(db.Thing.put(key), "VersionConflict", /carries none/);
    await fails(db.Thing.update(key, {}, { version: undefined }), "InvalidInput", /whole number/);
    await fails(db.Thing.update(key, { set: { version: 7 } }), "InvalidInput", /kept by Sparsely/);
    await db.Thing.delete(key, { version: 2 });
    await fails(db.Thing.put(current), "VersionConflict", /does not exist/);
  });

  test("let one of several rivals win", async (open) => {
    const { db } = await open(schema);
    const item = await db.Thing.create(key);
    const outcomes = await Promise.allSettled(times(5, (count) => db.Thing.put({ ...item, count })));
    expect(outcomes.filter(({ reason }) => reason?.code === "VersionConflict")).toHaveLength(4);
  });

  test("start at 0 on an item from before they were declared", async (open) => {
    const { db, putRaw } = await open(schema);
    await putRaw(rawThing());
    expect((await db.Thing.put(await db.Thing.get(key))).version).toBe(1);
  });
});

test("timestamps follow the clock, in each type, and so does an index on them", async (open) => {
  for (const [type, at] of [
    [z.date(), (ms) => new Date(ms)],
    [z.iso.datetime(), (ms) => new Date(ms).toISOString()],
    [z.number(), (ms) => ms],
  ]) {
    let now = 1000;
    const queries = { recent: { index: "keys", partition: "THINGS", sort: "{changed}" } };
    const timestamps = { created: "made", updated: "changed" };
    const { db } = await open(things({ made: type, changed: type }, { timestamps, queries }), { now: () => now });
    for (const write of [
      () => db.Thing.upsert(key, {}),
      () => db.Thing.update(key, {}),
      () => db.Thing.put(key),
      () => db.Thing.upsert(key, {}),
    ]) {
      expect(await write()).toEqual({ ...key, made: at(1000), changed: at(now) });
      expect(await db.Thing.query.recent().all()).toEqual([{ ...key, changed: at(now) }]);
      now += 1000;
    }
    await fails(db.Thing.update(key, { set: { made: at(5) } }), "InvalidInput", /readonly/);
  }
});

describe("an expired item that DynamoDB has not deleted yet", () => {
  const on = generalTable({ ttl: "expires" });
  const queries = { own: {}, listed: { index: "all", partition: "THINGS", sort: "{id}" } };
  const schema = things({ expires: z.date().optional(), count: z.int().default(0) }, { queries }, on);

  /** The database's clock runs ahead of the table's, which therefore keeps the item. */
  async function expired(open) {
    const second = Math.floor(Date.now() / 1000) + 86_400;
    let now = second * 1000 - 1;
    const world = await open(schema, { now: () => now });
    const item = await world.db.Thing.put({ ...key, count: 5, expires: new Date(now) });
    expect(item.expires).toEqual(new Date(second * 1000));
    expect(await world.db.Thing.get(key)).toEqual(item);
    now++;
    expect(await world.rows()).toMatchObject([{ expires: { N: String(second) } }]);
    return world.db;
  }

  test.modern("is hidden from every read", async (open) => {
    const db = await expired(open);
    const found = [
      await db.Thing.get(key),
      await db.Thing.get(key, { select: ["count"] }),
      ...(await db.Thing.getMany([key], { select: ["count"] })),
      ...(await db.transactGet((read) => [read.Thing.get(key)])),
      await db.Thing.query.own(key).first(),
      await db.Thing.scan({ select: ["id"] }).first(),
    ];
    expect(found.filter(Boolean)).toEqual([]);
    expect(await db.Thing.query.listed().count()).toBe(0);
  });

  test.modern("counts as absent for every write", async (open) => {
    let db = await expired(open);
    await fails(db.Thing.update(key, { remove: ["expires"] }), "NotFound");
    await fails(db.Thing.put(key, { if: { count: 5 } }), "ConditionFailed");
    await fails(
      db.transact((tx) => [tx.Thing.check(key)]),
      "NotFound",
    );
    expect(await db.Thing.upsert(key, { add: { count: 1 } })).toEqual({ ...key, count: 1 });
    db = await expired(open);
    expect(await db.Thing.create(key)).toEqual({ ...key, count: 0 });
    db = await expired(open);
    expect(await db.Thing.delete(key)).toBeUndefined();
  });
});
