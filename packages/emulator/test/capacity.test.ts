import { expect, test } from "vitest";
import { failure, INDEXED, key, N, S, setUp } from "./support.js";

const INDEXES = { ReturnConsumedCapacity: "INDEXES" };
const TableName = "things";
const sized = (pk, bytes) => ({ ...key(pk), v: S("x".repeat(bytes - "pkasksv".length)) });
const total = (reply) => reply.ConsumedCapacity.CapacityUnits;

test("single reads and writes round up, and a write pays for the larger item", () => {
  const { put, run } = setUp();
  const read = (pk, ConsistentRead) => total(run("GetItem", { Key: key(pk), ConsistentRead, ...INDEXES }));
  expect([1024, 1025, 10, 4097].map((bytes) => total(put(sized("a", bytes), INDEXES)))).toEqual([1, 2, 2, 5]);
  expect([read("a", true), read("a", false), read("b", true), read("b", false)]).toEqual([2, 1, 1, 0.5]);
  expect([1, 2].map(() => total(run("DeleteItem", { Key: key("a"), ...INDEXES })))).toEqual([5, 1]);
  expect(put(key("a"), { ReturnConsumedCapacity: "TOTAL" })).toEqual({
    ConsumedCapacity: { TableName, CapacityUnits: 1 },
  });
});

test("an index pays 1 to enter, 2 to move, 1 for a projected change, 1 to leave, and otherwise nothing", () => {
  const { update } = setUp(INDEXED);
  const cost = (expression, value) =>
    update(key("a"), expression, value && { ":v": value }, INDEXES).ConsumedCapacity.GlobalSecondaryIndexes?.byScore
      .CapacityUnits;
  expect([
    cost("SET g = :v", S("g")),
    cost("SET score = :v", N(1)),
    cost("SET score = :v", N(2)),
    cost("SET shown = :v", { SS: ["a", "b"] }),
    cost("SET shown = :v", { SS: ["b", "a"] }),
    cost("SET other1 = :v", N(1)),
    cost("REMOVE g"),
  ]).toEqual([undefined, 1, 2, 1, undefined, undefined, 1]);
});

test("a query pays for the entries that it reads, together, whatever it returns", () => {
  const { put, query } = setUp(INDEXED);
  for (const sk of "abcdefgh")
    put({ ...key("p", sk), g: S("g"), score: N(1), shown: S("x".repeat(1980)), v: S("x".repeat(9000)) });
  const more = { IndexName: "byScore", Select: "COUNT", FilterExpression: "attribute_not_exists(shown)", ...INDEXES };
  expect(query("g = :g", { ":g": S("g") }, more).ConsumedCapacity).toEqual({
    TableName,
    CapacityUnits: 2,
    Table: { CapacityUnits: 0 },
    GlobalSecondaryIndexes: { byScore: { CapacityUnits: 2 } },
  });
});

test("a local index's fetch pays the table for each row", () => {
  const { put, query } = setUp(INDEXED);
  for (const sk of "abc") put({ ...key("p", sk), l: S("l") });
  const { ConsumedCapacity } = query(
    "pk = :p",
    { ":p": S("p") },
    { IndexName: "byL", Select: "ALL_ATTRIBUTES", ...INDEXES },
  );
  expect(ConsumedCapacity).toMatchObject({
    Table: { CapacityUnits: 1.5 },
    LocalSecondaryIndexes: { byL: { CapacityUnits: 0.5 } },
  });
});

test("batches round each item", () => {
  const { emulator } = setUp();
  const writes = ["a", "b"].map((pk) => ({ PutRequest: { Item: sized(pk, 1100) } }));
  const written = emulator.execute("BatchWriteItem", { RequestItems: { things: writes }, ...INDEXES });
  const read = emulator.execute("BatchGetItem", {
    RequestItems: { things: { Keys: ["a", "b", "c"].map((pk) => key(pk)) } },
    ...INDEXES,
  });
  expect([written, read].map(({ ConsumedCapacity }) => ConsumedCapacity[0].CapacityUnits)).toEqual([4, 1.5]);
});

test("a transaction doubles the table's cost but not an index's, and its replay pays to read", () => {
  const { transact, emulator } = setUp(INDEXED);
  const actions = [
    { Put: { TableName, Item: { ...key("a"), g: S("g"), score: N(1) } } },
    { ConditionCheck: { TableName, Key: key("b"), ConditionExpression: "attribute_not_exists(pk)" } },
  ];
  const send = () => transact(actions, { ClientRequestToken: "t", ...INDEXES }).ConsumedCapacity;
  const writing = (units) => ({ CapacityUnits: units, WriteCapacityUnits: units });
  const reading = (units) => ({ CapacityUnits: units, ReadCapacityUnits: units });
  expect(send()).toEqual([
    { TableName, ...writing(5), Table: writing(4), GlobalSecondaryIndexes: { byScore: writing(1) } },
  ]);
  expect(send()).toEqual([{ TableName, ...reading(4), Table: reading(4) }]);
  const read = emulator.execute("TransactGetItems", {
    TransactItems: [{ Get: { TableName, Key: key("z") } }],
    ReturnConsumedCapacity: "TOTAL",
  });
  expect(read.ConsumedCapacity).toEqual([{ TableName, ...reading(2) }]);
});

test("a failed condition and a cancelled transaction still pay", async () => {
  const { put, transact, emulator } = setUp();
  put(sized("a", 3000));
  const guard = { ConditionExpression: "attribute_not_exists(pk)" };
  const alone = await emulator.measure(() => failure(() => put(key("a"), guard)));
  const together = await emulator.measure(() =>
    failure(() => transact([{ Put: { TableName, Item: key("a"), ...guard } }])),
  );
  expect([alone.writeUnits, together.writeUnits]).toEqual([3, 6]);
});

test("item collection metrics come only from a table with a local index", () => {
  const SIZE = { ReturnItemCollectionMetrics: "SIZE" };
  const metrics = { ItemCollectionKey: { pk: S("a") }, SizeEstimateRangeGB: [0, 1] };
  const { put, transact } = setUp(INDEXED);
  expect(put(key("a"), SIZE).ItemCollectionMetrics).toEqual(metrics);
  const puts = ["x", "y"].map((sk) => ({ Put: { TableName, Item: key("a", sk) } }));
  expect(transact(puts, SIZE).ItemCollectionMetrics).toEqual({ things: [metrics] });
  expect(setUp().put(key("a"), SIZE)).toEqual({});
});

test("an item collection cannot grow past its limit, but can shrink", () => {
  const { put, run, transact, emulator } = setUp(INDEXED, { itemCollectionLimitBytes: 330 });
  const tooLarge = "ItemCollectionSizeLimitExceededException";
  put({ ...key("a", "1"), l: S("l") });
  put(key("a", "2"));
  expect(failure(() => put(key("a", "3"))).name).toBe(tooLarge);
  run("DeleteItem", { Key: key("a", "2") });
  const pair = ["3", "4"].map((sk) => ({ TableName, Item: key("a", sk) }));
  expect(failure(() => transact(pair.map((Put) => ({ Put })))).message).toMatch(
    /\[None, ItemCollectionSizeLimitExceeded\]$/,
  );
  const RequestItems = { things: pair.map((PutRequest) => ({ PutRequest })) };
  expect(failure(() => emulator.execute("BatchWriteItem", { RequestItems })).name).toBe(tooLarge);
  put(key("a", "3"));
  put(key("b"));
  expect(run("Scan").Count).toBe(3);
});
