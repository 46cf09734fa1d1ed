// What a read of many pages asks for, and when.
import { AsyncLocalStorage } from "node:async_hooks";
import { getEventListeners } from "node:events";
import { setImmediate as turn } from "node:timers/promises";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { entity, table } from "sparsely";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { emulated } from "./support/backends.js";
import { things, times, withoutWaits } from "./support/helpers.js";

const PAGE = 4;
const IDS = times(6 * PAGE - 1, (at) => `${at + 10}`);
const pad = "x".repeat(300_000);

const CLIENTS = {
  objects: (emulator) => emulator.client(),
  bytes(emulator) {
    const { requestHandler, ...config } = emulator.clientConfig();
    const handle = async (...args) => ({ response: { ...(await requestHandler.handle(...args)).response } });
    return new DynamoDBClient({ ...config, requestHandler: { handle } });
  },
};

/** Six pages of four items each. */
async function stocked(client, options = {}) {
  const list = { index: "all", partition: "ALL", sort: "{id}", ...options };
  const world = await emulated(things({ pad: z.string() }, { queries: { list } }), { client });
  await world.db.Thing.putMany(IDS.map((id) => ({ id, pad })));
  world.requests.length = 0;
  return { ...world, query: (terms) => world.db.Thing.query.list({}, { select: ["id"], ...terms }) };
}

describe.each(Object.keys(CLIENTS))("reading ahead, with replies as %s", (form) => {
  const pages = (options) => stocked(CLIENTS[form], options);

  /** For each item, how many requests a consumer that leaves there has paid for. */
  async function paidAtEach(query, requests) {
    const paid = [];
    for await (const _ of query) {
      await turn();
      paid.push(requests.length);
    }
    return paid;
  }

  test("an iteration pays for its first page alone, and is one page ahead from then on", async () => {
    const { query, requests } = await pages();
    const expected = [1, 3, 4, 5, 6, 6].flatMap((count) => times(PAGE, () => count)).slice(0, -1);
    expect(await paidAtEach(query(), requests)).toEqual(expected);
  });

  test("an iteration over shards is never more than a page ahead", async () => {
    const { query, requests } = await pages({ shards: 2 });
    const paid = await paidAtEach(query(), requests);
    // Each shard has a reply in hand, and every other reply has been used up.
    expect(paid.filter((count, at) => count > Math.floor(at / PAGE) + 2 + 1)).toEqual([]);
    expect([paid[0], paid.length]).toEqual([2, 6 * PAGE - 1]);
  });

  test("an iteration that is left sends nothing more", async () => {
    const { query, requests } = await pages();
    let seen = 0;
    for await (const _ of query()) if (++seen > PAGE) break;
    for (let turns = 0; turns < 5; turns++) await turn();
    expect(requests).toHaveLength(3);
  });

  test.each([
    [
      "an iteration is left",
      async (query) => {
        for await (const { id } of query) if (id === "14") break;
      },
    ],
    ["all() fails", (query) => expect(query.all()).rejects.toMatchObject({ code: "InvalidItem" })],
  ])("the request that is under way is aborted when %s", async (_, work) => {
    const { db, client, emulator } = await pages();
    const { pk, sk } = db.Thing.keyOf({ id: "16" });
    const spoil = { UpdateExpression: "REMOVE #pad", ExpressionAttributeNames: { "#pad": "pad" }, Key: { pk, sk } };
    emulator.execute("UpdateItem", { TableName: "general", ...spoil });
    const send = vi.spyOn(client, "send");
    const holdThird = (next) => (args) => (send.mock.calls.length < 3 ? next(args) : new Promise(() => {}));
    client.middlewareStack.add(holdThird, { step: "initialize" });
    await work(db.Thing.query.list({}));
    await turn();
    expect([send.mock.calls.length, send.mock.lastCall[1].abortSignal.aborted]).toEqual([3, true]);
  });

  test("all() and count() read each page once, and a limit or a page reads nothing ahead", async () => {
    const { query, sent } = await pages();
    const works = [(it) => it.all(), (it) => it.count(), (it) => it.all({ limit: PAGE + 1 }), (it) => it.page()];
    const counts = [];
    for (const work of works) counts.push((await sent(() => work(query()).then(() => turn()))).length);
    expect(counts).toEqual([6, 6, 2, 1]);
  });

  test("a page that fails does so where it is needed, after the items before it", async () => {
    withoutWaits();
    const { query, emulator, client } = await pages();
    let sent = 0;
    const failThird = (next) => (args) => {
      if (++sent === 3) emulator.inject({ kind: "serverError", rate: 1 });
      return next(args);
    };
    client.middlewareStack.add(failThird, { step: "initialize" });
    let seen = 0;
    const iterate = async () => {
      for await (const _ of query()) seen += await turn(1);
    };
    await expect(iterate()).rejects.toMatchObject({ name: "InternalServerError" });
    expect(seen).toBe(2 * PAGE);
  });

  test("a signal stops an iteration before a page that was read ahead", async () => {
    const { query } = await pages();
    const stop = new AbortController();
    let seen = 0;
    const iterate = async () => {
      for await (const _ of query({ signal: stop.signal })) if ((await turn(++seen)) === 2 * PAGE) stop.abort();
    };
    await expect(iterate()).rejects.toMatchObject({ name: "AbortError" });
    expect(seen).toBe(2 * PAGE);
  });

  test("a signal aborts the request that is ahead, and keeps no listener", async () => {
    const { query, client } = await pages();
    const stop = new AbortController();
    await query({ signal: stop.signal }).count();
    await turn();
    expect(getEventListeners(stop.signal, "abort")).toEqual([]);
    const send = vi.spyOn(client, "send");
    const abortAtThird = (next) => (args) => {
      if (send.mock.calls.length === 3) stop.abort();
      return next(args);
    };
    client.middlewareStack.add(abortAtThird, { step: "initialize" });
    await expect(query({ signal: stop.signal }).count()).rejects.toMatchObject({ name: "AbortError" });
    expect([send.mock.calls.length, send.mock.lastCall[1].abortSignal.aborted]).toEqual([3, true]);
  });

  test("fake timers do not hold it up", async () => {
    const { query } = await pages();
    const nextTick = vi.spyOn(process, "nextTick").mockImplementation(() => {});
    const count = await query()
      .count()
      .finally(() => nextTick.mockRestore());
    expect(count).toBe(6 * PAGE - 1);
  });
});

describe("the key at the end of a reply", () => {
  const idsOf = (items) => items.map(({ id }) => id);
  const around = (client, middleware) => client.middlewareStack.add(middleware, { step: "initialize" });

  test("starts the next request before the items are handed on, and no more while they are held up", async () => {
    const { query, client } = await stocked(CLIENTS.bytes);
    let sent = 0;
    const sentAtEachReply = [];
    around(client, (next) => async (args) => {
      const at = sent++;
      const reply = await next(args);
      const before = sent;
      // The later a page, the sooner it gets through.
      for (let turns = at; turns < 10; turns++) await turn();
      sentAtEachReply[at] = [before, sent];
      return reply;
    });
    expect(idsOf(await query().all())).toEqual(IDS);
    expect([sent, sentAtEachReply[0]]).toEqual([6, [2, 2]]);
  });

  test("costs one request, and no item, if the client's middleware changes keys", async () => {
    const { query, client, requests } = await stocked(CLIENTS.bytes);
    const shifted = (key, by) => key && { ...key, allSk: { S: `${Number(key.allSk.S) + by}` } };
    around(client, (next) => async (args) => {
      const input = { ...args.input, ExclusiveStartKey: shifted(args.input.ExclusiveStartKey, -2) };
      const { output, response } = await next({ ...args, input });
      return { response, output: { ...output, LastEvaluatedKey: shifted(output.LastEvaluatedKey, 2) } };
    });
    expect(idsOf(await query().all())).toEqual(IDS);
    expect(requests).toHaveLength(7);
  });

  test("is not trusted if middleware changes keys in place, and changes them back", async () => {
    const { query, client } = await stocked(CLIENTS.bytes);
    const mirror = (key) => key && Object.assign(key.allSk, { S: `${99 - key.allSk.S}` });
    around(client, (next) => async (args) => {
      mirror(args.input.ExclusiveStartKey);
      const reply = await next(args);
      mirror(reply.output.LastEvaluatedKey);
      return reply;
    });
    expect(idsOf(await query().all())).toEqual(IDS);
  });

  test("starts a request that is aborted if middleware ends the read there", async () => {
    const { query, client } = await stocked(CLIENTS.bytes);
    around(client, (next) => async (args) => {
      const { output, response } = await next(args);
      return { response, output: { ...output, LastEvaluatedKey: undefined } };
    });
    const send = vi.spyOn(client, "send");
    expect([await query().count(), send.mock.lastCall[1].abortSignal.aborted]).toEqual([PAGE, true]);
  });

  test("does not hold up a client that sends one request at a time, under fake timers", async () => {
    const { query, client } = await stocked(CLIENTS.bytes);
    let queue = Promise.resolve();
    around(client, (next) => (args) => {
      queue = queue.then(() => next(args));
      return queue;
    });
    const nextTick = vi.spyOn(process, "nextTick").mockImplementation(() => {});
    const count = await query()
      .count()
      .finally(() => nextTick.mockRestore());
    expect(count).toBe(IDS.length);
  });

  test("does not put one request in the async context of another", async () => {
    const { query, client } = await stocked(CLIENTS.bytes);
    const span = new AsyncLocalStorage();
    const parents = [];
    around(client, (next) => (args) => {
      parents.push(span.getStore());
      return span.run("a request", () => next(args));
    });
    await span.run("the caller", () => query().all());
    expect(parents).toEqual(times(6, () => "the caller"));
  });

  test.each([
    ["an attribute of that name", "LastEvaluatedKey", { id: "x" }],
    ["text that spells one", "note", ',"LastEvaluatedKey":{"pk":{"S":"x"}}}'],
  ])("is not mistaken for %s", async (_, name, value) => {
    const { db, sent } = await emulated(things({ [name]: z.unknown() }), { client: CLIENTS.bytes });
    const item = await db.Thing.put({ id: "a", [name]: value });
    expect(await sent(async () => expect(await db.Thing.scan().all()).toEqual([item]))).toEqual(["Scan"]);
  });

  test("is left to the SDK if it holds bytes", async () => {
    const files = table({ name: "files", key: { partition: "id" } });
    const schema = z.object({ id: z.instanceof(Uint8Array), pad: z.string() });
    const File = entity(files, "File", { schema });
    const { db, sent } = await emulated({ File }, { client: CLIENTS.bytes });
    await db.File.putMany(times(11, (at) => ({ id: Uint8Array.of(at), pad })));
    expect(await sent(async () => expect(await db.File.scan().all()).toHaveLength(11))).toHaveLength(3);
  });
});
