// What a job of many requests may cost: in requests at once, refusals and capacity.
import { setImmediate as turn } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { emulated } from "./support/backends.js";
import { things, times, withoutWaits } from "./support/helpers.js";

const list = { index: "all", partition: "ALL", sort: "{id}" };
const ids = (count) => times(count, (at) => ({ id: `${at}` }));

/** Gives each of the client's requests a turn of the event loop, and records how many were under way as it started. */
function watch(client) {
  const overlaps = [];
  let running = 0;
  const count = (next) => async (args) => {
    overlaps.push(++running);
    await turn();
    return next(args).finally(() => running--);
  };
  client.middlewareStack.add(count, { step: "initialize" });
  return overlaps;
}

describe("a batch", () => {
  const schema = things({});

  test.each([
    ["putMany", 1000],
    ["getMany", 4000],
  ])("%s starts with 4 requests, rises to 8, and sends each entry once", async (method, count) => {
    const { db, client, emulator } = await emulated(schema);
    const overlaps = watch(client);
    const { requests, readUnits, writeUnits } = await emulator.measure(() => db.Thing[method](ids(count)));
    expect(overlaps.slice(0, 5)).toEqual([1, 2, 3, 4, 4]);
    expect([Math.max(...overlaps), requests, readUnits + writeUnits]).toEqual([8, 40, 2000]);
  });

  test("a stream keeps its pace, and holds no more than a window of entries", async () => {
    const { db, client, requests } = await emulated(schema);
    const overlaps = watch(client);
    let held = 0;
    async function* source() {
      for (const [at, item] of ids(5000).entries()) {
        held = Math.max(held, at + 1 - requests.length * 25);
        yield item;
      }
    }
    expect(await db.Thing.putMany(source())).toBe(5000);
    expect([held, Math.max(...overlaps.slice(-32))]).toEqual([800, 8]);
  });

  test.each([
    ["entries are left unprocessed", { kind: "unprocessed", items: 1, times: 4 }, {}],
    ["the SDK's retry hides a throttle", { kind: "throttle", times: 4 }, {}],
    [
      "items go one by one",
      { kind: "throttle", operation: "TransactWriteItems", times: 4 },
      { unique: { id: ["id"] } },
    ],
  ])("slows down when %s", async (_, fault, declaration) => {
    withoutWaits();
    const { db, client, emulator } = await emulated(things({}, declaration));
    const overlaps = watch(client);
    emulator.inject(fault);
    await db.Thing.putMany(ids(declaration.unique ? 20 : 500));
    expect(Math.max(...overlaps.slice(-8))).toBeLessThanOrEqual(2);
  });

  test("does not slow down for replies that are cut short by their size", async () => {
    withoutWaits();
    const { db, client, emulator } = await emulated(things({ pad: z.string() }));
    const keys = ids(1600);
    await db.Thing.putMany(keys.map((key) => ({ ...key, pad: "x".repeat(7000) })));
    const overlaps = watch(client);
    emulator.inject({ kind: "unprocessed", items: 1, times: 4 });
    await db.Thing.getMany(keys);
    expect(Math.max(...overlaps.slice(-8))).toBeGreaterThanOrEqual(4);
  });

  describe("that has sped up when the table runs out", () => {
    /** After 1,000 entries, the table refuses every request for a tenth of a second. */
    async function runningOut() {
      const { db, client, emulator } = await emulated(schema);
      const table = { attempts: 0, refused: 0, onRefusal: () => {} };
      let until = 0;
      const throttle = (next) => async (args) => {
        await turn();
        if (++table.attempts <= 40) return next(args);
        until ||= performance.now() + 100;
        if (performance.now() < until) {
          emulator.inject({ kind: "throttle", times: 1 });
          table.refused++;
          table.onRefusal();
        }
        return next(args);
      };
      const beside = { relation: "before", toMiddleware: "deserializerMiddleware", name: "throttle" };
      client.middlewareStack.addRelativeTo(throttle, beside);
      return { db, table };
    }

    test("holds back the SDK's resends, so that each request under way is refused once at most", async () => {
      const { db, table } = await runningOut();
      expect(await db.Thing.putMany(ids(1500))).toHaveLength(1500);
      expect(table.refused).toBeGreaterThan(0);
      expect(table.refused).toBeLessThanOrEqual(8);
    });

    test("can be aborted while it waits, and lists what is left", async () => {
      const { db, table } = await runningOut();
      const stop = new AbortController();
      table.onRefusal = () => setTimeout(() => stop.abort(), 5);
      const error = await db.Thing.putMany(ids(1500), { signal: stop.signal }).catch((error) => error);
      expect(error).toMatchObject({
        code: "BatchIncomplete",
        cause: { name: "AbortError" },
        remaining: { length: 500 },
      });
    });
  });

  // The bounds are the shares of four requests at a time, whatever DynamoDB says.
  test.each([
    [100, 0.9],
    [1000, 0.47],
  ])("on a table of %i units that does not refill, under %f of the entries are refused", async (units, bound) => {
    withoutWaits();
    const client = (emulator) => emulator.client({ maxAttempts: 1 });
    const { db, emulator, requests } = await emulated(schema, { client }, { throttle: true });
    const ProvisionedThroughput = { ReadCapacityUnits: units, WriteCapacityUnits: units };
    const names = ["all", "keys", "some", "inverted"];
    emulator.execute("UpdateTable", {
      TableName: "general",
      BillingMode: "PROVISIONED",
      ProvisionedThroughput,
      GlobalSecondaryIndexUpdates: names.map((IndexName) => ({ Update: { IndexName, ProvisionedThroughput } })),
    });
    const { remaining } = await db.Thing.putMany(ids(2000)).catch((error) => error);
    const sent = requests.flatMap(({ input }) => input.RequestItems.general).length;
    expect(remaining).toHaveLength(2000 - units);
    expect(1 - units / sent).toBeLessThan(bound);
  });
});

describe("a page of 20 through a filter", async () => {
  const { db, emulator } = await emulated(things({ draw: z.number(), place: z.int() }, { queries: { list } }));
  let seed = 1;
  const draw = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % 1000;
  };
  const items = times(6000, (at) => ({ id: `${at + 1000}`, draw: draw(), place: at % 100 }));
  await db.Thing.putMany(items);

  /** The rows that a page reads if each request asks for four times as many as the last, for each item that it lacks. */
  function rowsByQuadrupling(matches) {
    let [read, found] = [0, 0];
    for (let round = 0; found < 20 && read < matches.length; round++) {
      read += Math.max(20 - found, 10) * 4 ** round;
      found = matches.slice(0, read).filter(Boolean).length;
    }
    return Math.min(read, matches.length);
  }

  /** The rows that pages from these starts read, as a share of what quadrupling would, and their mean requests. */
  async function cost(where, matches, starts) {
    let [sent, read, baseline] = [0, 0, 0];
    for (const start of starts) {
      const query = db.Thing.query.list({ id: { gte: items[start].id } }, { where });
      const { requests, itemsRead } = await emulator.measure(() => query.page({ limit: 20 }));
      sent += requests;
      read += itemsRead;
      baseline += rowsByQuadrupling(items.slice(start).map(matches));
    }
    return { rows: read / baseline, requests: sent / starts.length };
  }

  test.each([1000, 900, 500, 200, 100, 50, 20])(
    "that passes %i in 1,000 at random averages 3 requests at most, and 1.5 times the rows of quadrupling",
    async (passes) => {
      const { rows, requests } = await cost(
        { draw: { lt: passes } },
        (it) => it.draw < passes,
        times(140, (at) => at * 28),
      );
      expect(rows).toBeLessThanOrEqual(1.5);
      expect(requests).toBeLessThanOrEqual(3);
    },
  );

  test.each([1, 2, 4, 5, 10, 20, 25, 50, 100])(
    "that passes one in every %i keeps to those limits too",
    async (period) => {
      const places = times(100 / period, (at) => at * period);
      const { rows, requests } = await cost({ place: { in: places } }, (it) => places.includes(it.place), [0]);
      expect(rows).toBeLessThanOrEqual(1.5);
      expect(requests).toBeLessThanOrEqual(3);
    },
  );

  test("whose first rows all miss reads 983 more", async () => {
    const query = db.Thing.query.list({}, { where: { id: { gte: items[28].id } } });
    expect(await emulator.measure(() => query.page({ limit: 20 }))).toMatchObject({ itemsRead: 28 + 983 });
  });

  test("whose matches run out still ends in a few requests", async () => {
    const query = db.Thing.query.list({}, { where: { id: { lt: "1019" } } });
    const { requests, itemsReturned } = await emulator.measure(() => query.page({ limit: 20 }));
    expect([requests, itemsReturned]).toEqual([7, 19]);
  });
});
