import { DynamoDBServiceException } from "@aws-sdk/client-dynamodb";
import fc from "fast-check";
import { expect, test } from "vitest";
import { B, INDEXED, key, N, S, setUp } from "./support.js";

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };

function filled() {
  const things = setUp(INDEXED);
  for (const pk of "abc") for (const [n, sk] of [..."abc"].entries()) things.put({ ...key(pk, sk), n: N(n), l: S(pk) });
  return things.emulator;
}

const STATEMENTS = [
  "SELECT n , m . x [ 0 ] FROM things WHERE pk IN [ 'a' , ? ] AND sk BETWEEN 'a' AND 'b' ORDER BY pk DESC",
  "SELECT * FROM things . byL WHERE NOT ( size ( l ) > 1 OR begins_with ( l , 'a' ) ) AND n IS NOT MISSING",
  "INSERT INTO things VALUE { 'pk' : 'z' , 'sk' : ? , 'x' : [ << 1 , 2 >> , { 'y' : NULL } ] }",
  "UPDATE things SET n = n + 1 , t = set_add ( t , << 'a' >> ) REMOVE l WHERE pk = 'a' AND sk = ? RETURNING ALL NEW *",
  "UPDATE things SET x = list_append ( if_not_exists ( x , [ ] ) , [ ? ] ) WHERE pk = 'a' AND sk = 'a'",
  "DELETE FROM things WHERE pk = 'a' AND sk = 'b' AND attribute_type ( n , 'N' ) = TRUE",
  "EXISTS ( SELECT * FROM things WHERE pk = 'a' AND sk = 'a' AND contains ( l , ? ) )",
].map((statement) => statement.split(" "));

const word = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(...new Set(STATEMENTS.flat())) },
  fc.constantFrom("''", '""', "'", "1e999", "-", "__proto__", "constructor", "/*", "--", ";", "LIKE", "4294967296"),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const edit = fc.tuple(fc.nat(40), fc.nat(3), fc.array(word, { maxLength: 3 }));
const statement = fc.tuple(fc.constantFrom(...STATEMENTS), fc.array(edit, { maxLength: 2 })).map(([words, edits]) => {
  return edits.reduce((all, [at, count, added]) => all.toSpliced(at % all.length, count, ...added), words).join(" ");
});
const parameter = fc.constantFrom(S("a"), S("b"), S(""), N(1), B(1), { L: [] }, { SS: ["a"] }, {}, { S: 1 }, { M: [] });

test("an edited statement runs, or is refused and changes nothing", { timeout: 0 }, () => {
  const original = filled();
  const before = original.execute("Scan", { TableName: "things" });
  const property = fc.property(statement, parameter, fc.nat(2), (Statement, value, way) => {
    const emulator = original.fork();
    const count = Statement.split("?").length - 1;
    const given = { Statement, Parameters: count > 0 ? new Array(count).fill(value) : undefined };
    try {
      if (way === 0) emulator.execute("ExecuteStatement", given);
      else if (way === 1) emulator.execute("BatchExecuteStatement", { Statements: [given] });
      else emulator.execute("ExecuteTransaction", { TransactStatements: [given] });
    } catch (error) {
      if (!(error instanceof DynamoDBServiceException)) throw error;
      expect(emulator.execute("Scan", { TableName: "things" })).toEqual(before);
    }
  });
  fc.assert(property, RUNS);
});

const letter = fc.constantFrom("a", "b", "c", "d");
const OPERATORS = { "=": (a, b) => a === b, "<": (a, b) => a < b, ">=": (a, b) => a >= b, "<>": (a, b) => a !== b };
const name = fc.constantFrom("pk", "pk", "sk", "l");
const { condition } = fc.letrec((again) => ({
  condition: fc.oneof(
    { maxDepth: 3 },
    fc.tuple(name, fc.constantFrom("=", "=", ...Object.keys(OPERATORS)), letter).map(([name, operator, value]) => ({
      text: `${name} ${operator} '${value}'`,
      holds: (item) => OPERATORS[operator](item[name].S, value),
    })),
    fc.tuple(name, fc.uniqueArray(letter, { minLength: 1 })).map(([name, values]) => ({
      text: `${name} IN ['${values.join("', '")}']`,
      holds: (item) => values.includes(item[name].S),
    })),
    fc.tuple(again("condition"), fc.constantFrom("AND", "AND", "OR"), again("condition")).map(([one, join, other]) => ({
      text: `(${one.text} ${join} ${other.text})`,
      holds: (item) => (join === "AND" ? one.holds(item) && other.holds(item) : one.holds(item) || other.holds(item)),
    })),
  ),
}));

test("however a SELECT is planned, it returns each matching item once", { timeout: 0 }, () => {
  const emulator = filled();
  const { Items: all } = emulator.execute("Scan", { TableName: "things" });
  const ids = (items) => items.map(({ pk, sk }) => pk.S + sk.S).sort();
  const property = fc.property(condition, fc.integer({ min: 1, max: 9 }), ({ text, holds }, Limit) => {
    const items = [];
    let NextToken: string | undefined;
    try {
      do {
        const Statement = `SELECT * FROM things WHERE ${text}`;
        const page = emulator.execute("ExecuteStatement", { Statement, Limit, NextToken });
        items.push(...page.Items);
        NextToken = page.NextToken;
      } while (NextToken);
    } catch (error) {
      expect(error.message).toMatch(/^Overlapping conditions|^Too many decomposed/);
      return;
    }
    expect(ids(items)).toEqual(ids(all.filter(holds)));
  });
  fc.assert(property, RUNS);
});
