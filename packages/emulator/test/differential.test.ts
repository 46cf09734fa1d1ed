import { once } from "node:events";
import dynalite from "dynalite";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { handleWire } from "../src/adapters/wire.js";
import { Engine } from "../src/engine.js";
import { settingsOf } from "../src/settings.js";
import { toJson } from "../src/values/text.js";
import { action, condition, item, itemKey, path, runs, sortTest, withValues } from "./generators.js";
import { INDEXED } from "./support.js";

const server = dynalite({ createTableMs: 0 });
const engine = new Engine(settingsOf({}));

beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => {
  server.closeAllConnections();
  return new Promise((resolve) => server.close(resolve));
});

async function theirs(operation, input) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}`, {
    method: "POST",
    headers: {
      "content-type": "application/x-amz-json-1.0",
      "x-amz-target": `DynamoDB_20120810.${operation}`,
      "x-amz-date": "20300101T000000Z",
      authorization: "AWS4-HMAC-SHA256 Credential=dummy, SignedHeaders=host, Signature=dummy",
    },
    body: JSON.stringify(input),
  });
  return response.json();
}

const ours = async (operation, input) =>
  JSON.parse(toJson((await handleWire(engine, operation, JSON.stringify(input))).content));

/** A reply without what AWS leaves open: the wording of errors, and the order of set members and unordered items. */
function comparable(reply, isOrdered) {
  if (reply.__type) return reply.__type.split("#")[1];
  const plain = JSON.parse(JSON.stringify(reply), (name, value) => (/^[SNB]S$/.test(name) ? value.sort() : value));
  const id = ({ pk, sk }) => `${pk.S} ${sk.S}`;
  if (!isOrdered) plain.Items?.sort((left, right) => id(left).localeCompare(id(right)));
  return plain;
}

const optional = (fields) => fc.record(fields, { requiredKeys: [] });
const request = (operation, required, rest = {}) =>
  fc
    .tuple(fc.record(required), optional(rest))
    .map(([first, second]) => [operation, withValues({ TableName: "things", ...first, ...second })]);
const old = { ConditionExpression: condition, ReturnValues: fc.constant("ALL_OLD") };

const requests = fc.oneof(
  request("PutItem", { Item: item }, old),
  request("PutItem", { Item: item }),
  request("DeleteItem", { Key: itemKey }, old),
  request("GetItem", { Key: itemKey }, { ProjectionExpression: path }),
  request(
    "UpdateItem",
    { Key: itemKey, UpdateExpression: action, ReturnValues: fc.constantFrom("ALL_OLD", "ALL_NEW") },
    { ConditionExpression: condition },
  ),
  request(
    "Query",
    { KeyConditionExpression: sortTest.map((rest) => `pk = :s1${rest}`) },
    { FilterExpression: condition, ScanIndexForward: fc.boolean(), Limit: fc.integer({ min: 1, max: 3 }) },
  ),
  request("Query", {
    IndexName: fc.constant("byScore"),
    KeyConditionExpression: fc.constantFrom("g = :s1", "g = :s2 AND score >= :n1"),
  }),
  request("Scan", {}, { FilterExpression: condition, IndexName: fc.constantFrom("byScore", "byL") }),
);

/** Requests that dynalite answers otherwise than AWS does. */
async function dynaliteIsWrong(input) {
  // It never finds two lists or two maps equal.
  if (/(=|<>) :[lm]\b/.test(input.ConditionExpression ?? input.FilterExpression ?? "")) return true;
  // It creates the item for an update that only takes away.
  const takesAway = /^(REMOVE|DELETE)/.test(input.UpdateExpression ?? "");
  return takesAway && !(await ours("GetItem", { TableName: "things", Key: input.Key })).Item;
}

test("random requests get the same answers from dynalite", { timeout: 3_600_000 }, async () => {
  await Promise.all([theirs("CreateTable", INDEXED), ours("CreateTable", INDEXED)]);
  while ((await theirs("DescribeTable", INDEXED)).Table.TableStatus !== "ACTIVE");
  const sample = fc.sample(requests, runs(600));
  let succeeded = 0;
  for (const [operation, input] of sample) {
    if (await dynaliteIsWrong(input)) continue;
    const isOrdered = operation === "Query" && !input.IndexName;
    const [mine, other] = [await ours(operation, input), await theirs(operation, input)].map((reply) =>
      comparable(reply, isOrdered),
    );
    // It also gives a key for a page that ends on an inclusive bound.
    const bounds = Object.values(input.ExpressionAttributeValues ?? {}).map((value) => value.S);
    if (!mine.LastEvaluatedKey && bounds.includes(other.LastEvaluatedKey?.sk.S ?? null))
      other.LastEvaluatedKey = undefined;
    expect(mine, `${operation} ${JSON.stringify(input)}`).toEqual(other);
    if (typeof mine !== "string") succeeded++;
  }
  expect(succeeded).toBeGreaterThan(sample.length / 2);
});
