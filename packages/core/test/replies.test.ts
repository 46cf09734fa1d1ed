// Replies that Sparsely parses are those that the SDK would have given.
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { DynamoDBClient, GetItemCommand } from "@aws-sdk/client-dynamodb";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { emulated, listen, loopbackClient } from "./support/backends.js";
import { createDb } from "./support/generated.js";
import { fails, key, rawThing, things, withoutWaits } from "./support/helpers.js";

const bytes = z.instanceof(Uint8Array);
const schema = things({ name: z.string().optional(), files: z.array(bytes).optional(), tags: z.set(bytes).optional() });

const BODIES = {
  bytes: (text) => Buffer.from(text),
  // A byte at a time, which splits characters.
  "a stream": (text) => Readable.from([...Buffer.from(text)].map((byte) => Buffer.of(byte))),
};

describe.each(Object.keys(BODIES))("a reply as %s", (form) => {
  /** `seen` gets what the client's own middleware is given, on each side of the SDK's deserializer. */
  function replying(text, config = {}) {
    const headers = { "x-amzn-requestid": "request-1" };
    const handle = async () => ({ response: { statusCode: 200, headers, body: BODIES[form](text) } });
    const client = loopbackClient(1, { requestHandler: { handle }, ...config });
    const seen = [];
    for (const relation of ["before", "after"]) {
      const watch = (next) => async (args) => {
        const { response, output } = await next(args);
        seen.push({ fields: Object.keys(response), output: structuredClone(output) });
        return { response, output };
      };
      client.middlewareStack.addRelativeTo(watch, { relation, toMiddleware: "deserializerMiddleware" });
    }
    return { db: createDb(schema, { client }), client, seen };
  }

  const item = (attributes, indent) => JSON.stringify({ Item: rawThing(attributes) }, null, indent);
  const hello = new Uint8Array(Buffer.from("hello"));

  test.each([
    ["text", item({ name: { S: 'é "B": 😀' } }), { ...key, name: 'é "B": 😀' }],
    ["nested bytes", item({ files: { L: [{ B: "aGVsbG8=" }] } }), { ...key, files: [hello] }],
    ["a set of bytes", item({ tags: { BS: ["aGVsbG8="] } }), { ...key, tags: new Set([hello]) }],
    [
      "bytes in spaced JSON",
      item({ files: { L: [{ B: "aGVsbG8=" }] } }, 2).replaceAll('":', '" :'),
      { ...key, files: [hello] },
    ],
    ["bytes that the schema does not know", item({ other: { B: "aGVsbG8=" } }), key],
    ["no item", "{}", undefined],
    ["a null item", '{"Item":null}', undefined],
  ])("with %s", async (_, text, expected) => {
    const { db, client, seen } = replying(text, { cacheMiddleware: true });
    await client.send(new GetItemCommand({ TableName: "general", Key: {} }));
    const bySdk = seen.splice(0);
    expect(await db.Thing.get(key)).toEqual(expected);
    expect(seen).toStrictEqual(bySdk);
    expect(seen[1].output.$metadata.requestId).toBe("request-1");
  });

  test("in another protocol is left to that protocol", async ({ skip }) => {
    const { db, client } = replying("not JSON");
    const { protocol } = client.config;
    skip(!protocol, "Older SDKs have one protocol");
    const serialize = protocol.serializeRequest.bind(protocol);
    protocol.serializeRequest = async (...args) =>
      Object.assign(await serialize(...args), { headers: { "content-type": "application/cbor" } });
    protocol.deserializeResponse = async () => ({ Item: rawThing(), $metadata: {} });
    expect(await db.Thing.get(key)).toEqual(key);
  });

  test.each(['{"Attributes":{"id":', ""])("that is cut to %j counts as lost", async (text) => {
    withoutWaits();
    const { db } = replying(text);
    const cut = { message: expect.stringMatching(/cut short/), cause: expect.any(SyntaxError) };
    const error = await fails(db.Thing.update(key, { set: { name: "a" } }), "OutcomeUnknown");
    expect(error.cause).toMatchObject(cut);
    for (const read of [() => db.Thing.get(key), () => db.Thing.scan().all()]) {
      await expect(read()).rejects.toMatchObject(cut);
    }
    // The reply to a batch lists what was not written.
    await expect(db.Thing.putMany([key])).rejects.toMatchObject(cut);
  });
});

test("the emulator's client still passes items without JSON", async ({ skip }) => {
  const { db, client } = await emulated(schema);
  skip(!client.config.protocol, "Older SDKs always send JSON");
  await db.Thing.put(key);
  const parse = vi.spyOn(JSON, "parse");
  onTestFinished(() => parse.mockRestore());
  expect(await db.Thing.get(key)).toEqual(key);
  expect(parse).not.toHaveBeenCalledWith(expect.stringContaining('"Item"'));
});

test("a read that is aborted halfway through its last attempt's reply gives the signal's reason", async () => {
  const stop = new AbortController();
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-length": 100 }).write("{", () => setTimeout(() => stop.abort(), 20));
  });
  const { port, close } = await listen(server);
  onTestFinished(close);
  const db = createDb(schema, { client: loopbackClient(port, { maxAttempts: 1 }) });
  await expect(db.Thing.get(key, { signal: stop.signal })).rejects.toMatchObject({ name: "AbortError" });
});

test.each([
  [
    "connection drops halfway through the reply",
    (response, text) =>
      response.writeHead(200, { "content-length": text.length }).write(text.slice(0, 10), () => response.destroy()),
  ],
  ["reply is empty", (response) => response.end()],
])("a read whose %s is sent again", async (_, fail) => {
  withoutWaits();
  const text = JSON.stringify({ Item: rawThing() });
  let requests = 0;
  const server = createServer((_, response) => (++requests > 1 ? response.end(text) : fail(response, text)));
  const { port, close } = await listen(server);
  onTestFinished(close);
  const db = createDb(schema, { client: loopbackClient(port) });
  expect([await db.Thing.get(key), requests]).toEqual([key, 2]);
});

test.each(["the SDK's client", "the emulator's client"])(
  "%s reads and writes with no middleware named deserializerMiddleware",
  async (kind) => {
    const { db, client } = await emulated(schema, {
      client: (emulator) =>
        kind === "the SDK's client" ? new DynamoDBClient(emulator.clientConfig()) : emulator.client(),
    });
    // Older SDKs add it with each command, and newer ones to the client, so it is renamed where the two are joined.
    const { concat } = client.middlewareStack;
    client.middlewareStack.concat = (own) => {
      const joined = concat(own);
      const renamed = concat(own);
      for (const name of renamed.identify()) renamed.remove(name.split(" ")[0]);
      const rename = (options) =>
        options.name === "deserializerMiddleware" ? { ...options, name: "parser", aliases: [] } : options;
      joined.applyToStack({
        add: (it, options) => renamed.add(it, rename(options)),
        addRelativeTo: renamed.addRelativeTo,
      });
      return renamed;
    };
    await db.Thing.create(key);
    expect(await db.Thing.update(key, { set: { name: "a" } })).toEqual({ ...key, name: "a" });
    expect(await db.Thing.scan().all()).toEqual([await db.Thing.get(key)]);
    expect(await db.Thing.delete(key)).toEqual({ ...key, name: "a" });
  },
);
