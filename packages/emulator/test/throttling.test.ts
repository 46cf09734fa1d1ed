import { PutItemCommand } from "@aws-sdk/client-dynamodb";
import { expect, test } from "vitest";
import { failure, INDEXED, index, key, N, on, PLAIN, S, setUp, units } from "./support.js";

const ARN = "arn:aws:dynamodb:us-east-1:123456789012:table/things";
const TableName = "things";

function provisioned(write, indexWrite = 1000, options = { throttle: true }) {
  const GlobalSecondaryIndexes = [index("byScore", "g", "score", "ALL", units(1, indexWrite))];
  return setUp({ ...INDEXED, BillingMode: "PROVISIONED", ...units(2, write), GlobalSecondaryIndexes }, options);
}

/** How many calls pass before one is throttled, and that one's error. */
function exhaust(action) {
  for (let passed = 0; passed < 10_000; passed++) {
    try {
      action(`k${passed}`);
    } catch (error) {
      return { passed, error };
    }
  }
  return { passed: Number.POSITIVE_INFINITY };
}

test("nothing is throttled by default", () => {
  const { put } = provisioned(1, 1, {});
  expect(exhaust(() => put(key("a"))).passed).toBe(Number.POSITIVE_INFINITY);
});

test("a table starts with one second's capacity, refills, and banks up to 300 seconds", () => {
  const { put, get, emulator } = provisioned(5);
  const writes = () => exhaust((pk) => put(key(pk)));
  const { passed, error } = writes();
  expect(passed).toBe(5);
  expect(error).toMatchObject({
    name: "ProvisionedThroughputExceededException",
    ThrottlingReasons: [{ reason: "TableWriteProvisionedThroughputExceeded", resource: ARN }],
  });
  expect(get(key("k5"))).toBeUndefined();
  expect(exhaust((pk) => get(key(pk))).passed).toBe(3);
  emulator.advance(400);
  expect(writes().passed).toBe(2);
  emulator.advance(3_600_000);
  expect(exhaust((pk) => on(emulator.fork()).put(key(pk))).passed).toBe(Number.POSITIVE_INFINITY);
  expect(writes().passed).toBe(1500);
});

test("a large write is admitted and leaves a debt, and new capacity clears it", () => {
  const { put, emulator, run } = provisioned(1);
  put({ ...key("a"), v: S("x".repeat(10_000)) });
  emulator.advance(9000);
  expect(exhaust((pk) => put(key(pk))).passed).toBe(0);
  run("UpdateTable", units(2, 3));
  expect(exhaust((pk) => put(key(pk))).passed).toBe(3);
});

test("a starved global index throttles the writes that reach it, and no others", () => {
  const { put } = provisioned(100, 2);
  const { passed, error } = exhaust((pk) => put({ ...key(pk), g: S("g"), score: N(1) }));
  expect(passed).toBe(2);
  expect(error.ThrottlingReasons).toEqual([
    { reason: "IndexWriteProvisionedThroughputExceeded", resource: `${ARN}/index/byScore` },
  ]);
  expect(exhaust((pk) => put(key(pk, "sparse"))).passed).toBe(98);
});

test("a local index draws on the table", () => {
  const { put } = provisioned(10);
  expect(exhaust((pk) => put({ ...key(pk), l: S("l") })).passed).toBe(5);
});

test("on demand, a maximum and a hot partition each throttle in their own words", () => {
  const capped = setUp({ ...PLAIN, OnDemandThroughput: { MaxWriteRequestUnits: 3 } }, { throttle: true });
  capped.emulator.advance(60_000);
  expect(exhaust((pk) => capped.put(key(pk)))).toMatchObject({
    passed: 3,
    error: { name: "ThrottlingException", throttlingReasons: [{ reason: "TableWriteMaxOnDemandThroughputExceeded" }] },
  });

  const { put, get, emulator } = setUp(PLAIN, { throttle: true });
  expect(exhaust((sk) => put(key("hot", sk)))).toMatchObject({
    passed: 1000,
    error: { throttlingReasons: [{ reason: "TableWriteKeyRangeThroughputExceeded" }] },
  });
  expect(exhaust(() => get(key("hot"), { ConsistentRead: true })).passed).toBe(3000);
  put(key("cold"));
  emulator.advance(1000);
  expect(exhaust((sk) => put(key("hot", sk))).passed).toBe(1000);
});

test("a batch returns what is throttled, and fails only if all of it is", () => {
  const { emulator } = provisioned(2);
  const writes = [..."abc"].map((pk) => ({ PutRequest: { Item: key(pk) } }));
  const { UnprocessedItems } = emulator.execute("BatchWriteItem", { RequestItems: { things: writes } });
  expect(UnprocessedItems).toEqual({ things: writes.slice(2) });
  const again = failure(() => emulator.execute("BatchWriteItem", { RequestItems: UnprocessedItems }));
  expect(again.name).toBe("ProvisionedThroughputExceededException");
  const Keys = [..."abc"].map((pk) => key(pk));
  const read = emulator.execute("BatchGetItem", { RequestItems: { things: { Keys, ConsistentRead: true } } });
  expect(read.UnprocessedKeys.things.Keys).toEqual([key("c")]);
});

test("a transaction is cancelled at the action that is throttled", () => {
  const { put, transact, get } = provisioned(100, 1);
  const indexed = (pk) => ({ ...key(pk), g: S("g"), score: N(1) });
  put(indexed("a"));
  const error = failure(() => transact([key("b"), indexed("c")].map((Item) => ({ Put: { TableName, Item } }))));
  expect(error.message).toMatch(/\[None, ProvisionedThroughputExceeded\]$/);
  expect(get(key("b"))).toBeUndefined();
});

test("the SDK retries a throttle, and its last error has the reasons", async () => {
  const { put, emulator } = provisioned(1);
  put(key("a"));
  await expect(
    emulator.client({ maxAttempts: 3 }).send(new PutItemCommand({ TableName, Item: key("b") })),
  ).rejects.toMatchObject({
    $metadata: { attempts: 3 },
    ThrottlingReasons: [{ resource: ARN }],
  });
});
