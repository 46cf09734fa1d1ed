import { describe, expect, test } from "vitest";
import { B, key, N, refusal, S, setUp } from "./support.js";

const list = (...numbers) => ({ L: numbers.map(N) });

const ITEM = {
  ...key("a"),
  s: S("héllo😀"),
  n: N(5),
  b: B(1, 2, 3),
  yes: { BOOL: true },
  nil: { NULL: true },
  l: list(0, 1, 2),
  m: { M: { x: N(1), inner1: { L: [{ M: { y: S("deep") } }] } } },
  ss: { SS: ["a", "b"] },
  ns: { NS: ["1", "2"] },
};

const VALUES = {
  ":one": N(1),
  ":five": N("5.0"),
  ":seven": N(7),
  ":tenth": N("0.1"),
  ":huge": N("1e50"),
  ":a": S("a"),
  ":he": S("hé"),
  ":last": S("héllo\uffff"),
  ":deep": S("deep"),
  ":b12": B(1, 2),
  ":ba": { SS: ["b", "a"] },
  ":bc": { SS: ["b", "c"] },
  ":list": list(9),
  ":m": { M: { inner1: ITEM.m.M.inner1, x: N(1) } },
  ":nil": { NULL: true },
  ":NS": S("NS"),
};

function valuesOf(expression) {
  const used = (expression.match(/:\w+/g) ?? []).filter((name) => name in VALUES);
  return used.length > 0 ? Object.fromEntries(used.map((name) => [name, VALUES[name]])) : undefined;
}

function seeded() {
  const table = setUp();
  table.put(ITEM);
  return table;
}

const holds = (text) =>
  seeded().run("Scan", { FilterExpression: text, ExpressionAttributeValues: valuesOf(text) }).Count === 1;
const updated = (text) => seeded().update(key("a"), text, valuesOf(text)).Attributes;

describe("conditions", () => {
  test.each([
    "n = :five",
    "n <> :a",
    "gone <> :a",
    ":one < n AND n <= :five",
    "n between :five and :seven",
    "n IN (:a, :five)",
    "s > :last",
    "size(s) = :seven",
    "size(m) > size(m.inner1) AND size(ss) < size(b)",
    "begins_with(s, :he) AND begins_with(b, :b12)",
    "contains(s, :he) AND contains(ss, :a) AND contains(ns, :one) AND contains(l, m.x) AND contains(b, :b12)",
    "attribute_type(ns, :NS)",
    "attribute_exists(nil) AND attribute_not_exists(l[3]) AND attribute_not_exists(n.x)",
    "m.inner1[0].y = :deep",
    "ss = :ba AND m = :m AND nil = :nil",
    "n = :five OR n = :one AND n = :seven",
    "NOT n = :one AND NOT (n = :one OR n = :seven)",
    "(n) = (:five)",
  ])("%s holds", (text) => expect(holds(text)).toBe(true));

  test.each([
    "gone = lost",
    "gone = :nil",
    "n < :a",
    "n >= :a",
    "size(n) = :one",
    "contains(ns, :a)",
    "contains(ss, :ba)",
    "begins_with(b, :a)",
    "(n = :five OR n = :one) AND n = :seven",
    "l[0] IN (:one, gone)",
  ])("%s does not hold", (text) => expect(holds(text)).toBe(false));

  test.each([
    ["", "The expression can not be empty;"],
    ["n", 'Syntax error; token: "<EOF>", near: "n"'],
    ["n = = :one", 'Syntax error; token: "=", near: "= = :one"'],
    ["_n = :one", 'Syntax error; token: "_"'],
    ["l[-1] = :one", "Syntax error"],
    ["(n) AND n = :one", "Syntax error"],
    ["((n = :one))", "redundant parentheses"],
    ["m.Status = :one", "reserved keyword: Status"],
    ["#x = :one", "attribute name: #x"],
    ["n = :none", "attribute value: :none"],
    ["SIZE(n) = :one", "Invalid function name; function: SIZE"],
    ["size(n)", "not allowed to be used this way"],
    ["contains(s, :a) = :one", "not allowed to be used this way"],
    ["if_not_exists(n, :one) = :one", "not allowed in a condition expression"],
    ["contains(s)", "number of operands: 1"],
    ["attribute_exists(:a)", "requires a document path"],
    ["attribute_type(n, :a)", "Invalid attribute type name"],
    ["attribute_type(n, s)", "Incorrect operand type"],
    ["begins_with(s, :one)", "operator or function: begins_with, operand type: N"],
    ["n < :list", "operator or function: <, operand type: L"],
    ["m.x = m.x", "first operand: [m, x]"],
    ["n BETWEEN :seven AND :one", "lower bound operand: AttributeValue: {N:7}"],
    ["n BETWEEN :one AND :a", "same data type"],
    [`n IN (${Array(101).fill(":a")})`, "number of operands: 101"],
    [Array(151).fill("n=s").join(" OR "), "too many operators"],
    [`m${".x".repeat(32)} = :a`, "too many nesting levels"],
    ["(".repeat(4096), "nested too deeply"],
    ["f(".repeat(2048), "nested too deeply"],
    ["n = :a".padEnd(4097), "expression size: 4097"],
  ])("bad condition %# is refused", (text, message) => {
    const refused = refusal(() => holds(text));
    expect(refused).toMatch(/^Invalid FilterExpression: /);
    expect(refused).toContain(message);
  });
});

describe("updates", () => {
  test.each([
    ["SET n = n + :tenth, z = :tenth - n", { n: N("5.1"), z: N("-4.9") }],
    ["SET n = s, s = n", { n: ITEM.s, s: ITEM.n }],
    ["SET n = if_not_exists(nil, :one), z = if_not_exists(z, :one) + :one", { n: ITEM.nil, z: N(2) }],
    [
      "SET l = list_append(:list, l), z = list_append(if_not_exists(z, :list), l)",
      { l: list(9, 0, 1, 2), z: list(9, 0, 1, 2) },
    ],
    ["SET l[20] = :seven, l[10] = :five, l[0] = :one", { l: list(1, 1, 2, 5, 7) }],
    ["REMOVE l[0], l[2], l[8] SET l[1] = :seven", { l: list(7) }],
    ["REMOVE m.inner1, n, gone", { m: { M: { x: N(1) } }, n: undefined }],
    ["add n :one, z :one, ss :bc", { n: N(6), z: N(1), ss: { SS: ["a", "b", "c"] } }],
    ["DELETE ss :bc, gone :bc", { ss: { SS: ["a"] } }],
    ["DELETE ss :ba", { ss: undefined }],
  ])("%s", (text, changes) => expect(updated(text)).toEqual({ ...ITEM, ...changes }));

  test.each([
    ["SET sk = :a", "Cannot update attribute sk"],
    ["SET n = :a SET s = :a", 'The "SET" section can only be used once'],
    [
      "SET m.x = :a REMOVE m",
      "overlap with each other; must remove or rewrite one of these paths; path one: [m, x], path two: [m]",
    ],
    ["SET l[0] = :a, l.x = :a", "conflict with each other"],
    ["SET n = :one + :one + :one", "Syntax error"],
    ["SET n = size(s)", "not allowed in an update expression"],
    ["SET n = n + :a", "operator or function: +, operand type: S"],
    ["SET l = list_append(list_append(l, l), l)", "not allowed to be used this way"],
    ["ADD n :a", "operator: ADD, operand type: STRING"],
    ["DELETE ns :one", "operator: DELETE, operand type: NUMBER"],
    ["SET n = s + :one", "incorrect data type"],
    ["ADD ns :bc", "incorrect data type"],
    ["SET n = gone", "does not exist in the item"],
    ["SET gone.x = :a", "invalid for update"],
    ["REMOVE m[0]", "invalid for update"],
    ["SET n = :huge + :one", "Number overflow"],
  ])("%s is refused", (text, message) => expect(refusal(() => updated(text))).toContain(message));

  test("arithmetic stays exact past 2^53", () => {
    const { update } = setUp();
    const add = (amount) => update(key("a"), "ADD n :n", { ":n": N(amount) }).Attributes.n.N;
    expect([add("9007199254740991"), add(2), add("-9007199254740993")]).toEqual([
      "9007199254740991",
      "9007199254740993",
      "0",
    ]);
  });

  test("an update cannot nest a value past the limit", () => {
    let deep = S("x");
    for (let level = 0; level < 31; level++) deep = { L: [deep] };
    expect(refusal(() => seeded().update(key("a"), "SET m.x = :v", { ":v": deep }))).toContain("Nesting Levels");
  });
});

describe("projections and placeholders", () => {
  const get = (more) => seeded().get(key("a"), more);

  test("a projection keeps the paths that exist, with list elements in order", () => {
    expect(get({ ProjectionExpression: "l[2], l[0], l[7], m.inner1[0].y, m.gone, n.x" })).toEqual({
      l: list(0, 2),
      m: { M: { inner1: ITEM.m.M.inner1 } },
    });
    expect(get({ ProjectionExpression: "gone" })).toEqual({});
    expect(refusal(() => get({ ProjectionExpression: "n, n" }))).toContain("overlap");
  });

  test("an alias is one name, whatever it holds, and is resolved anew for a cached expression", () => {
    const aliased = (name) => get({ ProjectionExpression: "#a", ExpressionAttributeNames: { "#a": name } });
    expect([aliased("n"), aliased("s"), aliased("m.x")]).toEqual([{ n: ITEM.n }, { s: ITEM.s }, {}]);
  });

  test.each([
    [
      { ExpressionAttributeNames: { "#a": "n" } },
      "ExpressionAttributeNames can only be specified when using expressions",
    ],
    [{ ExpressionAttributeValues: { ":a": N(1) } }, "FilterExpression is null"],
    [{ FilterExpression: "n = s", ExpressionAttributeNames: {} }, "must not be empty"],
    [{ FilterExpression: "n = s", ExpressionAttributeNames: { a: "n" } }, 'invalid key: Syntax error; key: "a"'],
    [{ FilterExpression: "n = s", ExpressionAttributeNames: { [`#${"a".repeat(255)}`]: "n" } }, "too long"],
    [{ FilterExpression: "#a = s", ExpressionAttributeNames: { "#a": "" } }, "Empty attribute name"],
    [{ FilterExpression: "n = s", ExpressionAttributeNames: { "#a": "n" } }, "unused in expressions: keys: {#a}"],
    [{ FilterExpression: "n = s", ExpressionAttributeValues: { ":a": N(1) } }, "unused in expressions: keys: {:a}"],
    [{ FilterExpression: "n = :a", ExpressionAttributeValues: { ":a": N("x") } }, "for key :a"],
    [{ FilterExpression: "n = :a", ExpressionAttributeValues: { ":a": S("x".repeat(2 ** 21)) } }, "Combined size"],
  ])("bad placeholders %# are refused", (input, message) => {
    expect(refusal(() => seeded().run("Scan", input))).toContain(message);
  });
});

describe("the legacy parameters", () => {
  const test1 = (ComparisonOperator, ...AttributeValueList) => ({ ComparisonOperator, AttributeValueList });
  const count = (ScanFilter, more) => seeded().run("Scan", { ScanFilter, ...more }).Count;

  test.each([
    ["n", "EQ", [N(5)], 1],
    ["gone", "NE", [N(5)], 1],
    ["n", "LT", [N(5)], 0],
    ["n", "LE", [N(5)], 1],
    ["n", "GT", [N(5)], 0],
    ["n", "GE", [N(5)], 1],
    ["n", "BETWEEN", [N(1), N(5)], 1],
    ["n", "IN", [N(1), N(2)], 0],
    ["nil", "NULL", [], 0],
    ["nil", "NOT_NULL", [], 1],
    ["s", "BEGINS_WITH", [S("h")], 1],
    ["ss", "CONTAINS", [S("a")], 1],
    ["ss", "NOT_CONTAINS", [S("z")], 1],
    ["gone", "NOT_CONTAINS", [S("z")], 0],
  ])("%s %s", (name, operator, values, expected) =>
    expect(count({ [name]: test1(operator, ...values) })).toBe(expected),
  );

  test("ConditionalOperator joins, and Expected guards", () => {
    const both = { n: test1("EQ", N(1)), s: test1("NOT_NULL") };
    expect([count(both), count(both, { ConditionalOperator: "OR" })]).toEqual([0, 1]);
    const { put } = seeded();
    expect(() => put(ITEM, { Expected: { pk: { Exists: false } } })).toThrow("The conditional request failed");
    expect(put(ITEM, { Expected: { n: { Value: N(5) }, gone: { Exists: false } } })).toEqual({});
  });

  test("AttributeUpdates puts, adds, appends and deletes", () => {
    const AttributeUpdates = {
      "a.b": { Value: N(1) },
      n: { Action: "ADD", Value: N(1) },
      l: { Action: "ADD", Value: list(3) },
      ss: { Action: "DELETE", Value: { SS: ["a"] } },
      s: { Action: "DELETE" },
    };
    const { Attributes } = seeded().update(key("a"), undefined, undefined, { AttributeUpdates });
    expect(Attributes).toEqual({ ...ITEM, "a.b": N(1), n: N(6), l: list(0, 1, 2, 3), ss: { SS: ["b"] }, s: undefined });
  });

  test("KeyConditions goes with the other legacy parameters, and also with a filter or projection expression", () => {
    const KeyConditions = { pk: test1("EQ", S("a")), sk: test1("BEGINS_WITH", S("s")) };
    const query = (more) => seeded().run("Query", { KeyConditions, ...more }).Items;
    expect(query({ AttributesToGet: ["n"], QueryFilter: { n: test1("NOT_NULL") } })).toEqual([{ n: N(5) }]);
    expect(query({ ProjectionExpression: "n", FilterExpression: "attribute_exists(n)" })).toEqual([{ n: N(5) }]);
    expect(refusal(() => query({ KeyConditionExpression: "pk = :a" }))).toContain("Can not use both");
    expect(refusal(() => query({ KeyConditions: { pk: test1("NOT_NULL") } }))).toContain("not an indexable operation");
  });

  test.each([
    [{ Expected: { n: {} } }, "Value must be provided when Exists is null"],
    [{ Expected: { n: { Exists: false, Value: N(1) } } }, "Value cannot be used when Exists is false"],
    [{ Expected: { n: { Exists: true, ...test1("NULL") } } }, "cannot be used together"],
    [{ Expected: { n: test1("EQ") } }, "Invalid number of argument(s) for the EQ"],
    [{ Expected: { n: test1("LT", list()) } }, "LT is not valid for L"],
    [{ Expected: { n: test1("IN", N(1), S("a")) } }, "must be of same type"],
    [{ Expected: { n: test1("BETWEEN", N(2), N(1)) } }, "lower bound is greater"],
    [{ AttributeUpdates: { n: { Action: "ADD" } } }, "Only DELETE action is allowed"],
    [{ AttributeUpdates: { n: { Action: "ADD", Value: S("a") } } }, "not supported for the type S"],
    [{ AttributeUpdates: { s: { Action: "ADD", Value: N(1) } } }, "Type mismatch for attribute to update"],
    [
      { AttributeUpdates: {}, ConditionExpression: "n = s" },
      "{AttributeUpdates} Expression parameters: {ConditionExpression}",
    ],
  ])("bad parameters %# are refused", (input, message) => {
    expect(refusal(() => seeded().run("UpdateItem", { Key: key("a"), ...input }))).toContain(message);
  });
});
