import * as sdk from "@aws-sdk/client-dynamodb";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { runs } from "./generators.js";
import { B, INDEXED, key, N, S, setUp } from "./support.js";

// `client()` passes objects where it can. A client built from `clientConfig()` always sends JSON, and must agree.

const TableName = "things";
const ODD_NAME = JSON.parse('{"__proto__": {"S": "own"}}');
const EVERY_TYPE = {
  ...key("a"),
  g: S("g"),
  score: N("1.50"),
  text: S('é "\n\ud800'),
  long: N("1234567890123456789012345.5"),
  bytes: B(0, 255),
  nested: { M: { "": { L: [{ NULL: true }, { BOOL: false }, { M: {} }, { L: [] }] } } },
  ss: { SS: ["b", "a"] },
  ns: { NS: ["1e2"] },
  bs: { BS: [new Uint8Array([1])] },
};

function bothClients(table = undefined) {
  const { emulator } = setUp(table);
  return [emulator.fork().client(), new sdk.DynamoDBClient(emulator.fork().clientConfig())];
}

async function outcome(client, operation, input) {
  const Command = Reflect.get(sdk, `${operation}Command`);
  const result = await client.send(new Command(input)).catch((error) => error);
  const $metadata = { ...result.$metadata, requestId: typeof result.$metadata?.requestId };
  return { ...result, $metadata, ...(result instanceof Error && { class: result.constructor, text: result.message }) };
}

async function expectAlike([direct, json], operation, input) {
  const result = await outcome(direct, operation, input);
  expect(result).toStrictEqual(await outcome(json, operation, input));
  return result;
}

test("replies are those that JSON gives", async () => {
  const clients = bothClients({
    ...INDEXED,
    StreamSpecification: { StreamEnabled: true, StreamViewType: "KEYS_ONLY" },
  });
  const Key = key("a");
  const detail = { ReturnConsumedCapacity: "INDEXES", ReturnItemCollectionMetrics: "SIZE" };
  const change = { UpdateExpression: "SET #n = :n", ExpressionAttributeNames: { "#n": "n" } };
  const requests = [
    ["PutItem", { Item: EVERY_TYPE, ...detail }],
    ["UpdateItem", { Key, ...change, ExpressionAttributeValues: { ":n": B(1) }, ReturnValues: "ALL_NEW" }],
    ["BatchWriteItem", { RequestItems: { things: [{ PutRequest: { Item: key("b") } }] }, ...detail }],
    ["GetItem", { Key: key("absent") }],
    ["BatchGetItem", { RequestItems: { things: { Keys: [Key] } } }],
    ["TransactGetItems", { TransactItems: [Key, key("absent")].map((Key) => ({ Get: { TableName, Key } })) }],
    ["TransactWriteItems", { TransactItems: [{ Delete: { TableName, Key: key("b") } }], ...detail }],
    ["Scan", { Limit: 1, ReturnConsumedCapacity: "TOTAL" }],
    ["BatchExecuteStatement", { Statements: [{ Statement: "SELECT * FROM things" }] }],
    ["ExecuteStatement", { Statement: "SELECT * FROM things", Limit: 1 }],
    ["UpdateTimeToLive", { TimeToLiveSpecification: { AttributeName: "ttl", Enabled: true } }],
    ["UpdateTable", { DeletionProtectionEnabled: false, SSESpecification: { Enabled: true } }],
    ...["DescribeTable", "DescribeTimeToLive", "DescribeLimits", "DescribeEndpoints", "ListTables"].map((name) => [
      name,
    ]),
    ["DeleteTable"],
    ["CreateTable", INDEXED],
    ["PutItem", { Item: { ...Key, ...ODD_NAME } }],
    [
      "Scan",
      { FilterExpression: "attribute_exists(#p)", ExpressionAttributeNames: { "#p": "__proto__" }, Select: "COUNT" },
    ],
  ];
  for (const [operation, input] of requests) {
    const named = operation === "BatchWriteItem" ? input : { TableName, ...input };
    expect((await expectAlike(clients, operation, named)).$metadata.httpStatusCode, operation).toBe(200);
  }
});

test("input of any shape has the outcome that JSON gives", async () => {
  const clients = bothClients();
  const leaf = fc.constantFrom("", "1", "AQI=", 1, true, false, null, undefined, new Uint8Array([1]), new Date(0));
  const type = fc.constantFrom("S", "N", "B", "BOOL", "NULL", "L", "M", "SS", "NS", "BS", "other");
  const { any } = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc.constantFrom(...Object.values(EVERY_TYPE)),
      fc.array(tie("any"), { maxLength: 2 }),
      fc.dictionary(type, tie("any"), { maxKeys: 2 }),
    ),
  }));
  const property = fc.asyncProperty(type, any, fc.boolean(), async (name, content, isWrapped) => {
    const Item = { ...key("a"), value: isWrapped ? { [name]: content } : content };
    await expectAlike(clients, "PutItem", { TableName, Item });
    await expectAlike(clients, "GetItem", { TableName, Key: key("a") });
  });
  await fc.assert(property, runs(300));
});

test("an item that is too large, too deep or circular fails as it does in JSON", async () => {
  const clients = bothClients();
  const circle = { L: [] };
  circle.L.push(circle);
  const deep = Array.from({ length: 32 }).reduce((inner) => ({ L: [inner] }), S("x"));
  const names = [];
  for (const value of [S("x".repeat(500_000)), S("\n".repeat(9_000_000)), deep, circle]) {
    const result = await expectAlike(clients, "PutItem", { TableName, Item: { ...key("a"), value } });
    names.push(result.name ?? result.class.name);
  }
  expect(names).toEqual(["ValidationException", "RequestEntityTooLargeException", "ValidationException", "RangeError"]);
});

test("no JSON is parsed for a plain put and get", async () => {
  const [client] = bothClients();
  const parse = vi.spyOn(JSON, "parse");
  try {
    await client.send(new sdk.PutItemCommand({ TableName, Item: EVERY_TYPE }));
    await client.send(new sdk.GetItemCommand({ TableName, Key: key("a") }));
    expect(parse.mock.calls.filter(([text]) => `${text}`.includes("nested"))).toEqual([]);
  } finally {
    parse.mockRestore();
  }
});

test("middleware reads the same bodies, and what it does to them counts", async () => {
  const textOf = (body) => (typeof body === "string" ? body : new TextDecoder().decode(body));
  const seen = await Promise.all(
    bothClients().map(async (client) => {
      const bodies = [];
      const edit = (next) => async (args) => {
        bodies.push(textOf(args.request.clone().body));
        args.request.body = textOf(args.request.body).replace("1.50", "7");
        const result = await next(args);
        bodies.push(textOf(result.response.body));
        result.response.body = Buffer.from(textOf(result.response.body).replace('"7"', '"70"'));
        return result;
      };
      client.middlewareStack.add(edit, { step: "deserialize", priority: "low" });
      await client.send(new sdk.PutItemCommand({ TableName, Item: EVERY_TYPE }));
      const { Item } = await client.send(new sdk.GetItemCommand({ TableName, Key: key("a") }));
      expect(Item.score).toEqual(N(70));
      return bodies;
    }),
  );
  expect(seen[0]).toEqual(seen[1]);
});

test("a held request keeps the input that was sent, and shares no object with the store", async () => {
  const { emulator, get } = setUp();
  const client = emulator.client();
  const fresh = () => ({ ...key("a"), bytes: B(1), list: { L: [S("x")] } });
  const spoil = (item) => {
    item.bytes.B[0] = 9;
    item.list.L[0].S = "changed";
  };
  const Item = fresh();
  const hold = emulator.hold();
  const sent = client.send(new sdk.PutItemCommand({ TableName, Item }));
  await hold.reached;
  spoil(Item);
  hold.release();
  await sent;
  spoil((await client.send(new sdk.GetItemCommand({ TableName, Key: key("a") }))).Item);
  expect(get(key("a"))).toEqual(fresh());
});
