import {
  ConditionalCheckFailedException,
  CreateTableCommand,
  DeleteTableCommand,
  DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  paginateScan,
  TransactionCanceledException,
  TransactWriteItemsCommand,
  waitUntilTableExists,
  waitUntilTableNotExists,
} from "@aws-sdk/client-dynamodb";
import { DynamoDBDocumentClient, GetCommand, PutCommand } from "@aws-sdk/lib-dynamodb";
import { createEmulator } from "sparsely/emulator";
import { afterEach, expect, test, vi } from "vitest";
import { B, failure, key, PLAIN, S, setUp } from "./support.js";

const TableName = "things";
const get = (pk) => new GetItemCommand({ TableName, Key: key(pk) });
const put = (pk, more = {}) => new PutItemCommand({ TableName, Item: key(pk), ...more });

afterEach(() => vi.unstubAllEnvs());

test("waiters and paginators work on the client", async () => {
  const client = createEmulator().client();
  expect(client).toBeInstanceOf(DynamoDBClient);
  const created = await client.send(new CreateTableCommand(PLAIN));
  expect(created.TableDescription.CreationDateTime).toBeInstanceOf(Date);
  await waitUntilTableExists({ client, maxWaitTime: 30 }, { TableName });
  await Promise.all(["a", "b", "c"].map((pk) => client.send(put(pk))));
  const sizes = [];
  for await (const page of paginateScan({ client, pageSize: 2 }, { TableName })) sizes.push(page.Count);
  expect(sizes).toEqual([2, 1]);
  await client.send(new DeleteTableCommand({ TableName }));
  expect((await waitUntilTableNotExists({ client, maxWaitTime: 30 }, { TableName })).state).toBe("SUCCESS");
});

test("the DocumentClient and its commands work, and each call uses its own input", async () => {
  const client = setUp().emulator.client();
  for (const sender of [DynamoDBDocumentClient.from(client), client]) {
    for (const pk of ["a", "b"]) {
      const Item = { pk, sk: "s", bytes: new Uint8Array([0, 255]), nested: { list: [1, null] }, set: new Set(["x"]) };
      await sender.send(new PutCommand({ TableName, Item }));
      expect((await sender.send(new GetCommand({ TableName, Key: { pk, sk: "s" } }))).Item).toEqual(Item);
    }
  }
});

test("a command's own middleware runs for that command alone, once an attempt", async () => {
  const { emulator } = setUp();
  const client = emulator.client();
  await client.send(put("a"));
  let attempts = 0;
  const command = put("b");
  const count = (next) => (args) => {
    attempts++;
    return next(args);
  };
  command.middlewareStack.add(count, { step: "finalizeRequest" });
  emulator.inject({ kind: "serverError", times: 2 });
  expect((await client.send(command)).$metadata.attempts).toBe(3);
  await client.send(put("c"));
  expect(attempts).toBe(3);
});

test("middleware added after the first call runs, also beside the signer, and sees the real request", async () => {
  const client = setUp().emulator.client();
  await client.send(get("a"));
  const seen = [];
  const spy = (next) => (args) => {
    seen.push(args.request.headers["x-amz-target"]);
    return next(args);
  };
  client.middlewareStack.addRelativeTo(spy, { relation: "after", toMiddleware: "awsAuthMiddleware" });
  await client.send(get("a"));
  expect(seen).toEqual(["DynamoDB_20120810.GetItem"]);
});

test("errors are the SDK's classes, with their members, through the client and through execute", async () => {
  const { emulator, put: putNow } = setUp();
  const Item = { ...key("a"), bytes: B(1, 2) };
  putNow(Item);
  const guard = { ConditionExpression: "attribute_not_exists(pk)", ReturnValuesOnConditionCheckFailure: "ALL_OLD" };
  const client = emulator.client();
  for (const error of [await client.send(put("a", guard)).catch((e) => e), failure(() => putNow(key("a"), guard))]) {
    expect(error).toBeInstanceOf(ConditionalCheckFailedException);
    expect(error).toMatchObject({
      message: "The conditional request failed",
      Item,
      $metadata: { httpStatusCode: 400 },
    });
  }
  const TransactItems = [{ Put: { TableName, Item, ...guard } }];
  const cancelled = await client.send(new TransactWriteItemsCommand({ TransactItems })).catch((e) => e);
  expect(cancelled).toBeInstanceOf(TransactionCanceledException);
  expect(cancelled.message).toMatch(/\[ConditionalCheckFailed\]$/);
  expect(cancelled.CancellationReasons[0].Item).toEqual(Item);
});

test("the client takes nothing from the environment", async () => {
  vi.stubEnv("AWS_ENDPOINT_URL", "http://127.0.0.1:1");
  vi.stubEnv("AWS_ACCESS_KEY_ID", "from-the-environment");
  vi.stubEnv("AWS_MAX_ATTEMPTS", "not a number");
  vi.stubEnv("AWS_USE_FIPS_ENDPOINT", "true");
  const { emulator } = setUp();
  for (const client of [emulator.client(), new DynamoDBClient(emulator.clientConfig())]) {
    await client.send(put("a"));
    expect((await client.send(get("a"))).Item).toEqual(key("a"));
    expect((await client.config.credentials()).accessKeyId).toBe("emulator");
  }
});

test("an aborted request does not run", async () => {
  const { emulator, get: getNow } = setUp();
  const sent = emulator.client().send(put("a"), { abortSignal: AbortSignal.abort() });
  await expect(sent).rejects.toMatchObject({ name: "AbortError" });
  expect(getNow(key("a"))).toBeUndefined();
});

test("no caller shares an object with the store", () => {
  const { put: putNow, get: getNow, run } = setUp();
  const fresh = () => ({ ...key("a"), bytes: B(1), list: { L: [S("x")] }, set: { SS: ["x"] } });
  const given = fresh();
  putNow(given);
  for (const item of [given, getNow(key("a"))]) {
    item.bytes.B[0] = 9;
    item.list.L[0].S = "changed";
    item.set.SS.push("y");
  }
  run("DescribeTable").Table.KeySchema.pop();
  expect(getNow(key("a"))).toEqual(fresh());
  expect(run("DescribeTable").Table.KeySchema).toHaveLength(2);
});
