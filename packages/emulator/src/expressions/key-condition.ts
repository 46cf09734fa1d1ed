import { invalidParameter, NOT_VALID, validationError } from "../errors.js";
import type { KeyAttribute } from "../storage/definition.js";
import { type Layout, MAX_PARTITION_BYTES, MAX_SORT_BYTES, partitionPrefix, type Range } from "../storage/layout.js";
import { END, orderedText, PAST_END, pastPrefix } from "../values/ordered-text.js";
import { type Scalar, sizeOf, typeOf, type Value } from "../values/value.js";
import { type Condition, type Operand, operandsOf, type ValueOperand } from "./tree.js";

// Each operator that a key condition may use, and what it becomes when its operands change sides.
const MIRRORED = { "=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<=", between: null, begins_with: null } as const;

/** One part of a key condition. */
export interface KeyTest {
  readonly name: string;
  readonly operator: keyof typeof MIRRORED;
  /** Two for "between", otherwise one. */
  readonly values: readonly Value[];
}

function flatten(condition: Condition): Condition[] {
  return condition.kind === "and" ? condition.conditions.flatMap(flatten) : [condition];
}

function keyTestOf(condition: Condition): KeyTest {
  const { kind } = condition;
  if (!(kind in MIRRORED)) {
    const shown = kind.length <= 3 ? kind.toUpperCase() : kind;
    throw validationError(`Invalid operator used in KeyConditionExpression: ${shown}`);
  }
  const operands = operandsOf(condition);
  if (operands.some((operand) => operand.kind === "size")) {
    throw validationError("KeyConditionExpressions cannot contain nested operations");
  }
  const invalid = (problem: string): Error =>
    validationError(`Invalid condition in KeyConditionExpression: ${problem}`);
  const [subject, other] = operands.filter((operand) => operand.kind === "path");
  if (other) throw invalid("Multiple attribute names used in one condition");
  if (!subject) throw invalid("No key attribute specified");
  if (subject.path.length > 1) {
    throw validationError("KeyConditionExpressions cannot have conditions on nested attributes");
  }
  const written = kind as KeyTest["operator"];
  const operator = subject === operands[0] ? written : MIRRORED[written];
  if (!operator) {
    throw invalid(`${kind === "between" ? "BETWEEN" : kind} operator must have the key attribute as its first operand`);
  }
  const isValue = (operand: Operand): operand is ValueOperand => operand.kind === "value";
  return { name: subject.path[0], operator, values: operands.filter(isValue).map(({ value }) => value) };
}

/** The parts of a key condition, refusing what a key condition cannot say. */
export function keyTestsOf(condition: Condition): KeyTest[] {
  const tests = flatten(condition).map(keyTestOf);
  if (tests.some((test, i) => tests.findIndex(({ name }) => name === test.name) < i)) {
    throw validationError(
      "Invalid KeyConditionExpression: KeyConditionExpressions must only contain one condition per key",
    );
  }
  return tests;
}

/** The same for KeyConditions, which has its own message. */
export function legacyKeyTests(condition: Condition): KeyTest[] {
  const parts = flatten(condition);
  if (parts.some(({ kind }) => !(kind in MIRRORED))) {
    throw validationError("Attempted conditional constraint is not an indexable operation");
  }
  return parts.map(keyTestOf);
}

/** The error for an empty string or binary value in a key. */
export function emptyKeyProblem({ type }: KeyAttribute): string {
  return `The AttributeValue for a key attribute cannot contain an empty ${type === "S" ? "string" : "binary"} value.`;
}

/** The errors for keys that are too long. The spacing is AWS's. */
export const KEY_TOO_LARGE = {
  partition: "Size of hashkey has exceeded the maximum size limit of2048 bytes",
  sort: "Aggregated size of all range keys has exceeded the size limit of 1024 bytes",
};

function checkValues(tests: readonly KeyTest[], attributes: readonly KeyAttribute[], part: "partition" | "sort"): void {
  let bytes = 0;
  tests.forEach(({ values }, i) => {
    const attribute = attributes[i] as KeyAttribute;
    if (values.some((value) => typeOf(value) !== attribute.type)) {
      throw invalidParameter("Condition parameter type does not match schema type");
    }
    const sizes = values.map(sizeOf);
    if (sizes.includes(0)) throw validationError(`${NOT_VALID}${emptyKeyProblem(attribute)} Key: ${attribute.name}`);
    bytes += Math.max(...sizes);
  });
  if (bytes > (part === "sort" ? MAX_SORT_BYTES : MAX_PARTITION_BYTES)) throw invalidParameter(KEY_TOO_LARGE[part]);
}

/** The entries that a key condition selects, all in one partition. */
export interface KeyRange extends Range {
  readonly prefix: string;
  readonly partition: readonly Scalar[];
  /** In a table, where keys are unique, the keys at inclusive bounds: nothing in the range can lie beyond them. */
  readonly ends: { readonly low?: string; readonly high?: string };
}

/** The tests of the partition key and of the sort key, each in the key's order. */
function matchTests(layout: Layout, tests: readonly KeyTest[]): [partition: KeyTest[], sort: KeyTest[]] {
  const { partition, sort, ownKey } = layout;
  if (tests.length > Math.max(2, ownKey.length)) {
    throw validationError(
      `The number of query conditions (${tests.length}) exceeds the number of key attributes defined in the schema (${ownKey.length})`,
    );
  }
  const testOf = ({ name }: KeyAttribute): KeyTest | undefined => tests.find((test) => test.name === name);
  const unfixed = (attributes: readonly KeyAttribute[]): string =>
    attributes.flatMap((attribute) => (testOf(attribute)?.operator === "=" ? [] : attribute.name)).join(", ");
  if (partition.length > 1 && unfixed(partition)) {
    throw validationError(
      `HASH key attributes ${unfixed(partition)} must have equality conditions specified in the query`,
    );
  }
  const required = (attribute: KeyAttribute): KeyTest => {
    const test = testOf(attribute);
    if (!test) throw validationError(`Query condition missed key schema element: ${attribute.name}`);
    return test;
  };
  const partitionTests = partition.map(required);
  const last = sort.findLastIndex(testOf);
  const skipped = last > 0 && unfixed(sort.slice(0, last));
  if (skipped) {
    throw validationError(
      `RANGE key attributes ${skipped} must have equality conditions specified in the query because a condition is present on key attribute ${sort[last]?.name}`,
    );
  }
  const sortTests = sort.slice(0, tests.length - partition.length).map(required);
  checkValues(partitionTests, partition, "partition");
  checkValues(sortTests, sort, "sort");
  if (partitionTests[0]?.operator !== "=" || partition.length + sortTests.length < tests.length) {
    throw validationError("Query key condition not supported");
  }
  return [partitionTests, sortTests];
}

/** The range that a key condition selects in a table or index. */
export function rangeOf(layout: Layout, tests: readonly KeyTest[]): KeyRange {
  const [partitionTests, sortTests] = matchTests(layout, tests);
  const last = sortTests.pop();
  const partition = partitionTests.map(({ values }) => values[0] as Scalar);
  const prefix = partitionPrefix(partition);
  let fixed = prefix;
  for (const { values } of sortTests) fixed += orderedText(values[0] as Scalar) + END;
  const [low, high] = boundsOf(fixed, last);
  return { low, high, prefix, partition, ends: layout.kind === "table" ? endsOf(layout, prefix, last) : {} };
}

function endsOf(table: Layout, prefix: string, test: KeyTest | undefined): KeyRange["ends"] {
  if (!test) return table.sort.length === 0 ? { low: prefix, high: prefix } : {};
  const { operator, values } = test;
  const keyAt = (value: Value | undefined): string => prefix + orderedText(value as Scalar) + END;
  return {
    low: operator[0] === "<" || operator === ">" ? undefined : keyAt(values[0]),
    high: operator === "=" || operator === "<=" || operator === "between" ? keyAt(values.at(-1)) : undefined,
  };
}

function boundsOf(fixed: string, test: KeyTest | undefined): [low: string, high: string] {
  const end = pastPrefix(fixed);
  if (!test) return [fixed, end];
  const at = fixed + orderedText(test.values[0] as Scalar);
  switch (test.operator) {
    case "=":
      return [at, at + PAST_END];
    case "<":
      return [fixed, at];
    case "<=":
      return [fixed, at + PAST_END];
    case ">":
      return [at + PAST_END, end];
    case ">=":
      return [at, end];
    case "begins_with":
      return [at, pastPrefix(at)];
    case "between":
      return [at, fixed + orderedText(test.values[1] as Scalar) + PAST_END];
  }
}
