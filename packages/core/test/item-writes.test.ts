import { describe, expect } from "vitest";
import * as z from "zod";
import { behaviour } from "./support/backends.js";
import { fails, key, things } from "./support/helpers.js";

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

describe("puts of one entity, which share their expression's names and text", () => {
  const optional = z.string().optional();
  const schema = things({ a: optional, b: optional, c: optional });

  test("each stores its own fields, whichever the one before had", async (open) => {
    const { db } = await open(schema);
    for (const fields of [{ a: "1" }, { a: "2" }, { b: "3" }, { a: "4", c: "5" }, {}, {}, { b: "6", c: "7" }]) {
      await db.Thing.put({ ...key, ...fields }, fields.c ? { if: { b: { ne: "none" } } } : {});
      expect(await db.Thing.get(key)).toEqual({ ...key, ...fields });
    }
  });

  test("a change to one request does not reach the next", async (open) => {
    const { db } = await open(schema);
    const inputOf = (options) => db.explain((tx) => tx.Thing.put({ ...key, a: "1" }, options)).requests[0].input;
    const before = structuredClone(inputOf());
    Object.assign(inputOf({ if: { a: "0" } }).ExpressionAttributeNames, { "#n0": "other", "#tenant": "tenant" });
    expect(inputOf()).toEqual(before);
  });
});
