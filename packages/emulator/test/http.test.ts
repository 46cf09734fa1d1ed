import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { crc32 } from "node:zlib";
import { DynamoDBClient, GetItemCommand, PutItemCommand } from "@aws-sdk/client-dynamodb";
import { createEmulator } from "sparsely/emulator";
import { expect, onTestFinished, test } from "vitest";
import { B, key, S, setUp } from "./support.js";

async function serve(options = {}) {
  const things = setUp();
  const server = await things.emulator.listen({ port: 0, ...options });
  const credentials = { accessKeyId: "dummy", secretAccessKey: "dummy" };
  const client = new DynamoDBClient({ endpoint: server.url, region: "us-east-1", credentials, maxAttempts: 1 });
  onTestFinished(async () => {
    client.destroy();
    await server.close();
  });
  async function send(operation, body, headers = {}, method = "POST") {
    const target = operation && { "x-amz-target": `DynamoDB_20120810.${operation}` };
    const sent = request(server.url, {
      method,
      agent: false,
      headers: { connection: "keep-alive", ...target, ...headers },
    });
    const [[response]] = await Promise.all([once(sent, "response"), once(sent.end(body), "finish")]);
    const bytes = Buffer.concat(await response.toArray());
    return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
  }
  return { ...things, server, client, send, port: Number(new URL(server.url).port) };
}

const PUT = { TableName: "things", Item: key("a") };
const PUT_TEXT = JSON.stringify(PUT);

test("the SDK writes and reads over loopback", async () => {
  const { client, server } = await serve();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const Item = { ...key("é😀"), bytes: B(0, 255), long: S("😀".repeat(90_000)) };
  await client.send(new PutItemCommand({ TableName: "things", Item }));
  expect((await client.send(new GetItemCommand({ TableName: "things", Key: key("é😀") }))).Item).toEqual(Item);
});

test("an empty host means loopback too", async () => {
  await expect((await serve({ host: "" })).send("ListTables", "{}", { host: "evil.example" })).resolves.toMatchObject({
    status: 403,
  });
});

test.each([
  ["GetItem", JSON.stringify({ TableName: "things", Key: key("é") }), 200],
  ["GetItem", "{}", 400],
])("the checksum is that of the bytes sent", async (operation, body, status) => {
  const { send, put } = await serve();
  put(key("é"));
  const reply = await send(operation, body);
  expect(reply.status).toBe(status);
  expect(reply.headers["x-amz-crc32"]).toBe(String(crc32(reply.bytes)));
});

test.each([
  ["another origin", { origin: "https://evil.example" }],
  ["another local port", { origin: "http://localhost:3000" }],
  ["a sandboxed page", { origin: "null" }],
  ["a rebound name", { host: "evil.example:8000", origin: "http://evil.example:8000" }],
  ["a rebound name without Origin", { host: "localhost.evil.example:8000" }],
])("a page from %s can neither read nor write", async (_, headers) => {
  const { send, get } = await serve();
  for (const reply of [await send("PutItem", PUT_TEXT, headers), await send("", undefined, headers, "OPTIONS")]) {
    expect(reply.status).toBe(403);
    expect(reply.headers["access-control-allow-origin"]).toBeUndefined();
  }
  expect(get(key("a"))).toBeUndefined();
});

test.each(["localhost:8000", "[::1]:8000", "dynamodb", "host.docker.internal:8000"])(
  "it answers to %s",
  async (host) => {
    expect((await (await serve()).send("ListTables", "{}", { host })).status).toBe(200);
  },
);

test("an allowed origin passes its preflight and reads the reply", async () => {
  const origin = "http://localhost:5173";
  const { send } = await serve({ allowOrigins: [origin] });
  const preflight = await send("", undefined, { origin, "access-control-request-headers": "x-amz-target" }, "OPTIONS");
  expect(preflight.headers).toMatchObject({
    "access-control-allow-origin": origin,
    "access-control-allow-headers": "x-amz-target",
  });
  expect((await send("ListTables", "{}", { origin })).headers["access-control-allow-origin"]).toBe(origin);
  await expect(createEmulator().listen({ port: 0, allowOrigins: ["*"] })).rejects.toThrow("is not an origin");
});

test.each([
  ["malformed JSON", "PutItem", '{"TableName":', "SerializationException"],
  ["an empty body", "PutItem", "", "SerializationException"],
  ["bytes that are not UTF-8", "PutItem", Buffer.from(PUT_TEXT.replace('"a"', '"é"'), "latin1"), "not valid UTF-8"],
  ["deep JSON", "PutItem", "[".repeat(200_000) + "]".repeat(200_000), "SerializationException"],
  ["megabytes of deep JSON", "PutItem", "[".repeat(4_000_000), "nested more than 1000 levels"],
  ["no target", "", PUT_TEXT, "UnknownOperationException"],
  ["an unknown target", "constructor", "{}", "UnknownOperationException"],
])("%s is refused, and changes nothing", async (_, operation, body, error) => {
  const { send, run } = await serve();
  expect(await send(operation, body)).toMatchObject({ status: 400, text: expect.stringContaining(error) });
  expect(run("Scan").Count).toBe(0);
});

test.each([{}, { "transfer-encoding": "chunked" }])("a body may have 16 MB, and no more (%o)", async (headers) => {
  const { send, get } = await serve();
  const body = PUT_TEXT.padEnd(16 * 1024 * 1024);
  expect((await send("PutItem", `${body} `, headers)).status).toBe(413);
  expect(get(key("a"))).toBeUndefined();
  expect((await send("PutItem", body, headers)).status).toBe(200);
});

test("brackets in a large request's strings are not nesting", async () => {
  const { send } = await serve();
  const body = JSON.stringify({ ...PUT, Item: { ...key("\\"), text: S('"['.repeat(5000)) } }).padEnd(2_000_000);
  expect((await send("PutItem", body)).status).toBe(200);
});

test("a request whose connection drops is not run", async () => {
  const { send, get, port } = await serve();
  const socket = connect(port, "127.0.0.1").resume();
  const head = `POST / HTTP/1.1\r\nHost: localhost\r\nX-Amz-Target: DynamoDB_20120810.PutItem\r\nContent-Length: 999`;
  await once(socket.end(`${head}\r\n\r\n${PUT_TEXT}`), "close");
  expect((await send("ListTables", "{}")).status).toBe(200);
  expect(get(key("a"))).toBeUndefined();
});

test("a lost reply drops the connection after the write", async () => {
  const { client, emulator, get } = await serve();
  emulator.inject({ kind: "lostReply" });
  await expect(client.send(new PutItemCommand(PUT))).rejects.toMatchObject({ code: "ECONNRESET" });
  expect(get(key("a"))).toEqual(key("a"));
});

test("a held request waits while others pass", async () => {
  const { client, emulator } = await serve();
  const hold = emulator.hold({ operation: "PutItem" });
  const read = async () => (await client.send(new GetItemCommand({ TableName: "things", Key: key("a") }))).Item;
  const held = client.send(new PutItemCommand(PUT));
  await hold.reached;
  expect(await read()).toBeUndefined();
  hold.release();
  await held;
  expect(await read()).toEqual(key("a"));
});

test("closing does not wait for a held request", async () => {
  const { client, emulator, server } = await serve();
  const hold = emulator.hold();
  const held = client.send(new PutItemCommand(PUT)).catch((error) => error.code);
  await hold.reached;
  await server.close();
  expect(await held).toBe("ECONNRESET");
});

test("a busy port is one line", async () => {
  const { port } = await serve();
  await expect(createEmulator().listen({ port })).rejects.toMatchObject({
    code: "EADDRINUSE",
    message: `Cannot listen on 127.0.0.1:${port}: the port is in use.`,
  });
});
