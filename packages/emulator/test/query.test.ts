import Big from "big.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allPages, definitions, INDEXED, index, key, N, PLAIN, refusal, S, setUp } from "./support.js";

const sortKeys = (items) => items.map((item) => item.sk.S);

describe("sort order and ranges", () => {
  const text = fc.string({
    unit: fc.constantFrom("\0", "\x01", "\x02", "a", "\ue000", "\uffff", "😀", "\u{10ffff}"),
    minLength: 1,
    maxLength: 3,
  });
  const digits = fc.constantFrom("0", "1", "10", "11", "1.05", "9.99", "1.0000000000000000000001");
  const types = {
    S: {
      values: text,
      compare: (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)),
      starts: (a, b) => a.startsWith(b),
    },
    N: {
      values: fc
        .tuple(fc.constantFrom("", "-"), digits, fc.constantFrom(-130, -7, -1, 0, 1, 21, 124))
        .map(([sign, d, e]) => Big(`${sign}${d}e${e}`).plus(0).toFixed()),
      compare: (a, b) => Big(a).cmp(b),
    },
    B: {
      values: fc
        .array(fc.constantFrom(0, 1, 2, 128, 255), { minLength: 1, maxLength: 3 })
        .map((bytes) => new Uint8Array(bytes)),
      compare: Buffer.compare,
      starts: (a, b) => Buffer.compare(a.subarray(0, b.length), b) === 0,
    },
  };

  test.each(Object.keys(types))("paging a %s key equals filtering and sorting an array", (type) => {
    const { values, compare, starts } = types[type];
    const conditions = {
      "sk = :a": (v, a) => compare(v, a) === 0,
      "sk < :a": (v, a) => compare(v, a) < 0,
      "sk <= :a": (v, a) => compare(v, a) <= 0,
      ":a < sk": (v, a) => compare(v, a) > 0,
      "sk >= :a": (v, a) => compare(v, a) >= 0,
      "sk BETWEEN :a AND :b": (v, a, b) => compare(v, a) >= 0 && compare(v, b) <= 0,
      ...(starts && { "begins_with(sk, :a)": starts }),
    };
    const distinct = fc.uniqueArray(values, { comparator: (a, b) => compare(a, b) === 0, minLength: 8 });
    const property = fc.property(
      distinct,
      values,
      fc.boolean(),
      fc.integer({ min: 1, max: 4 }),
      (keys, other, forward, Limit) => {
        const { put, query } = setUp({ ...PLAIN, AttributeDefinitions: definitions({ pk: "S", sk: type }) });
        for (const value of keys) for (const pk of ["p", "q"]) put({ pk: S(pk), sk: { [type]: value } });
        const [a, b] = [keys[0], other].sort(compare);
        for (const [condition, accepts] of Object.entries(conditions)) {
          const given = { ":p": S("p"), ":a": { [type]: a }, ...(condition.includes(":b") && { ":b": { [type]: b } }) };
          const items = allPages((page) =>
            query(`pk = :p AND ${condition}`, given, { ...page, Limit, ScanIndexForward: forward }),
          );
          const expected = keys.filter((value) => accepts(value, a, b)).sort(compare);
          expect(items.map((item) => item.sk[type])).toEqual(forward ? expected : expected.reverse());
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([
    ["sk = :a", "missed key schema element: pk"],
    ["pk = :a AND v = :a", "missed key schema element: sk"],
    ["pk > :a", "Query key condition not supported"],
    ["pk = :a OR sk = :a", "Invalid operator used in KeyConditionExpression: OR"],
    ["pk = :a AND sk <> :a", "Invalid operator used in KeyConditionExpression: <>"],
    ["pk = :a AND sk > :a AND sk < :a", "one condition per key"],
    ["pk = :a AND sk = :a AND v = :a", "The number of query conditions (3)"],
    ["pk = :a AND sk.x = :a", "nested attributes"],
    ["pk = :a AND sk = v", "Multiple attribute names"],
    ["pk = :a AND size(sk) = :a", "nested operations"],
    ["pk = :a AND begins_with(:a, sk)", "first operand"],
  ])("%s is refused", (condition, message) => {
    expect(refusal(() => setUp().query(condition, { ":a": S("a") }))).toContain(message);
  });

  test("a key's value must have the key's type, and not be empty", () => {
    expect(refusal(() => setUp().query("pk = :a", { ":a": N(1) }))).toContain("does not match schema type");
    expect(refusal(() => setUp().query("pk = :a", { ":a": S("") }))).toContain("empty string value");
  });
});

describe("pages", () => {
  function abc() {
    const table = setUp();
    for (const sk of "abc") table.put(key("p", sk));
    return table;
  }
  const P = { ":p": S("p") };

  test("Limit counts items before the filter, and leaves a key even when nothing follows", () => {
    const page = abc().query("pk = :p", P, { Limit: 3, FilterExpression: "attribute_exists(v)" });
    expect(page).toEqual({ Items: [], Count: 0, ScannedCount: 3, LastEvaluatedKey: key("p", "c") });
    expect(abc().query("pk = :p", P, { Limit: 4, Select: "COUNT" })).toEqual({ Count: 3, ScannedCount: 3 });
  });

  test("a table's page that ends on an inclusive bound has no key, and that key cannot start one", () => {
    const upToB = (more) => abc().query("pk = :p AND sk <= :b", { ...P, ":b": S("b") }, more);
    expect(upToB({ Limit: 2 }).LastEvaluatedKey).toBeUndefined();
    expect(refusal(() => upToB({ ExclusiveStartKey: key("p", "b") }))).toContain("range key predicate");
    expect(sortKeys(upToB({ ExclusiveStartKey: key("p", "b"), ScanIndexForward: false }).Items)).toEqual(["a"]);
  });

  test("a query of a table without a sort key is never continued", () => {
    const { put, query } = setUp({
      ...PLAIN,
      AttributeDefinitions: definitions({ pk: "S" }),
      KeySchema: [PLAIN.KeySchema[0]],
    });
    put({ pk: S("p") });
    expect(query("pk = :p", P, { Limit: 1 })).toEqual({ Items: [{ pk: S("p") }], Count: 1, ScannedCount: 1 });
    expect(refusal(() => query("pk = :p", P, { ExclusiveStartKey: { pk: S("p") } }))).toContain(
      "exclusive start key is invalid",
    );
  });

  test.each([
    [{ ExclusiveStartKey: key("q") }, "outside query boundaries"],
    [{ ExclusiveStartKey: { pk: S("p") } }, "starting key is invalid"],
    [{ ExclusiveStartKey: { ...key("p"), v: N(1) } }, "starting key is invalid"],
    [{ FilterExpression: "attribute_exists(sk)" }, "Primary key attribute: sk"],
    [{ Select: "SPECIFIC_ATTRIBUTES" }, "Must specify"],
    [{ Select: "COUNT", ProjectionExpression: "v" }, "Cannot specify"],
    [{ Select: "ALL_PROJECTED_ATTRIBUTES" }, "using an IndexName"],
    [{ IndexName: "none" }, "does not have the specified index: none"],
  ])("%j is refused", (input, message) => expect(refusal(() => abc().query("pk = :p", P, input))).toContain(message));

  test("a page stops at the item that reaches 1 MB", () => {
    const { put, query } = setUp();
    for (const sk of "abcde") put({ ...key("p", sk), v: S("x".repeat(300_000)) });
    expect(query("pk = :p", P, { Select: "COUNT" })).toEqual({
      Count: 4,
      ScannedCount: 4,
      LastEvaluatedKey: key("p", "d"),
    });
  });

  test("the segments of a scan are consecutive slices of the whole", () => {
    const { put, run } = setUp();
    for (let i = 0; i < 200; i++) put(key(`p${i % 70}`, `s${i}`));
    const whole = run("Scan").Items;
    const segments = [0, 1, 2].map((Segment) =>
      allPages((page) => run("Scan", { ...page, Segment, TotalSegments: 3, Limit: 7 })),
    );
    expect(whole).toHaveLength(200);
    expect(segments.flat()).toEqual(whole);
    expect(Math.min(...segments.map((items) => items.length))).toBeGreaterThan(30);
    expect(refusal(() => run("Scan", { Segment: 1, TotalSegments: 3, ExclusiveStartKey: whole[0] }))).toContain(
      "correct Segment",
    );
    expect(refusal(() => run("Scan", { Segment: 3, TotalSegments: 3 }))).toContain("zero-based");
  });
});

describe("indexes", () => {
  const G = { ":g": S("g") };
  const full = (sk) => ({ ...key("p", sk), g: S("g"), score: N(1), l: S("l"), shown: S("yes"), hidden1: S("no") });

  function seeded() {
    const table = setUp(INDEXED);
    table.put(full("a"));
    return {
      ...table,
      global: (more) => table.query("g = :g", G, { IndexName: "byScore", ...more }),
      local: (more) => table.query("pk = :p", { ":p": S("p") }, { IndexName: "byL", ...more }),
    };
  }

  test("an item is in an index only while it has all of its key", () => {
    const { put, update, global } = seeded();
    put({ ...key("p", "b"), g: S("g") });
    expect(sortKeys(global().Items)).toEqual(["a"]);
    update(key("p", "b"), "SET score = :n", { ":n": N(0) });
    expect(sortKeys(global().Items)).toEqual(["b", "a"]);
    update(key("p", "a"), "REMOVE g");
    expect(sortKeys(global().Items)).toEqual(["b"]);
  });

  test("tied keys have the order seen on AWS, and page in both directions", () => {
    const { put, query } = setUp(INDEXED);
    for (const row of "abcdef") put({ ...key("tie", `row-${row}`), g: S("g"), score: N(0), l: S("l") });
    const order = (IndexName, condition, value, ScanIndexForward) =>
      sortKeys(
        allPages((page) => query(condition, { ":v": S(value) }, { ...page, IndexName, ScanIndexForward, Limit: 1 })),
      )
        .map((sk) => sk.at(-1))
        .join("");
    expect([true, false].map((forward) => order("byScore", "g = :v", "g", forward))).toEqual(["afbedc", "cdebfa"]);
    expect([true, false].map((forward) => order("byL", "pk = :v", "tie", forward))).toEqual(["bacfde", "edfcab"]);
  });

  test("items whose table keys run together are still two entries", () => {
    const { put, query } = setUp(INDEXED);
    for (const each of [key("a", "bc"), key("ab", "c")]) put({ ...each, g: S("g"), score: N(0) });
    expect(query("g = :g", G, { IndexName: "byScore" }).Count).toBe(2);
  });

  test("a global index gives what it projects, and refuses the rest", () => {
    const { global, run } = seeded();
    const keys = { ...key("p", "a"), g: S("g"), score: N(1) };
    expect(global({ Limit: 1 })).toMatchObject({ LastEvaluatedKey: keys });
    expect(global().Items).toEqual([{ ...keys, shown: S("yes") }]);
    expect(refusal(() => global({ Select: "ALL_ATTRIBUTES" }))).toContain("projection type is not ALL");
    expect(refusal(() => global({ ProjectionExpression: "hidden1" }))).toContain("does not project [hidden1]");
    expect(refusal(() => global({ ConsistentRead: true }))).toContain("Consistent reads are not supported");
    expect(global({ FilterExpression: "attribute_exists(sk)" }).Count).toBe(1);
    expect(run("Scan", { IndexName: "byScore", FilterExpression: "attribute_exists(hidden1)" }).Count).toBe(0);
  });

  test("a local index fetches the rest, but a query cannot filter on it", () => {
    const { local, global } = seeded();
    expect(local({ ConsistentRead: true }).Items).toEqual([{ ...key("p", "a"), l: S("l") }]);
    expect(local({ Select: "ALL_ATTRIBUTES" }).Items).toEqual([full("a")]);
    expect(local({ ProjectionExpression: "hidden1" }).Items).toEqual([{ hidden1: S("no") }]);
    for (const read of [local, global]) {
      expect(refusal(() => read({ FilterExpression: "attribute_exists(hidden1)" }))).toContain(
        "filter attributes: [hidden1]",
      );
    }
  });

  test.each([
    [{ score: S("1") }, "Type mismatch for Index Key score Expected: N Actual: S IndexName: byScore"],
    [{ g: { NULL: true } }, "Actual: NULL"],
    [{ g: S("") }, "cannot contain an empty string value"],
    [{ l: S("x".repeat(1025)) }, "Size limit exceeded for Index Key l"],
  ])("a bad index key %# fails the write", (attributes, message) => {
    const { put, update, get } = setUp(INDEXED);
    const [[name, value]] = Object.entries(attributes);
    expect(refusal(() => put({ ...key("a"), ...attributes }))).toContain(message);
    expect(refusal(() => update(key("a"), `SET ${name} = :v`, { ":v": value }))).toContain(message);
    expect(get(key("a"))).toBeUndefined();
  });

  test("a constant that cannot be an index key is refused before the condition is tested", () => {
    const guard = { ConditionExpression: "attribute_exists(pk)" };
    expect(refusal(() => setUp(INDEXED).update(key("a"), "SET score = :v", { ":v": S("1") }, guard))).toContain(
      "Index Key",
    );
  });

  test("an item shares its 400 KB with its entry in a local index", () => {
    const { put } = setUp({ ...INDEXED, LocalSecondaryIndexes: [index("byL", "pk", "l")] });
    const large = { ...key("a"), v: S("x".repeat(250_000)) };
    put(large);
    expect(refusal(() => put({ ...large, l: S("l") }))).toContain("Item size has exceeded");
  });

  test("a multi-attribute key sorts part by part, and is queried without gaps", () => {
    const { put, query } = setUp({
      ...PLAIN,
      AttributeDefinitions: definitions({ pk: "S", sk: "S", h1: "S", h2: "N", r1: "N", r2: "S" }),
      GlobalSecondaryIndexes: [index("multi", ["h1", "h2"], ["r1", "r2"])],
    });
    for (const [sk, h2, r1, r2] of [
      ["a", 1, 10, "x"],
      ["b", 1, 9, "z"],
      ["c", 1, 10, "xy"],
      ["d", 2, 1, "x"],
    ]) {
      put({ ...key("p", sk), h1: S("x"), h2: N(h2), r1: N(r1), r2: S(r2) });
    }
    const read = (condition) => {
      const values = { ":x": S("x"), ":one": N(1), ...(condition.includes(":ten") && { ":ten": N(10) }) };
      return sortKeys(allPages((page) => query(condition, values, { ...page, IndexName: "multi", Limit: 1 }))).join("");
    };
    expect(read("h2 = :one AND h1 = :x")).toBe("bac");
    expect(read("h1 = :x AND h2 = :one AND r1 < :ten")).toBe("b");
    expect(read("h1 = :x AND h2 = :one AND r1 = :ten AND r2 > :x")).toBe("c");
    expect(refusal(() => read("h1 = :x AND r1 = :one"))).toContain("HASH key attributes h2 must have equality");
    expect(refusal(() => read("h1 = :x AND h2 = :one AND r2 = :x"))).toContain(
      "RANGE key attributes r1 must have equality",
    );
    expect(refusal(() => put({ ...key("p"), h1: S("x".repeat(2047)), h2: N(1) }))).toContain("Size of hashkey");
  });
});
