// Decides whether a change can be sent without reading the item, and still leave it valid.

import { approximationOf } from "../expression/approximations.js";
import { absent, and, type Condition, exists, type Operator, or, type Test, test } from "../expression/condition.js";
import { passes } from "../expression/evaluate.js";
import type { FieldPath } from "../expression/field-path.js";
import type { Edit } from "../expression/render-update.js";
import { declaresType } from "../fields/declared-types.js";
import { type Field, isWholeNumber, mayBeNull } from "../fields/field.js";
import { acceptsAnyString, type Bound, numberLimits, sizeLimits } from "../fields/limits.js";
import {
  addDecimals,
  adjacentFloat,
  decimalFault,
  MAX_DIGITS,
  negateDecimal,
  plainDecimal,
} from "../values/decimal.js";
import { elementsOf, type Path, tagOf, type Value } from "../values/value.js";
import type { FieldChange } from "./write.js";

/** An edit that is right for every item that meets the assumption. On any other, the plan falls back on reading. */
export interface Blind {
  readonly edit: Edit;
  readonly assumes: Condition;
}

/** Whether a child of this field can change with no effect on whether the field is valid. */
function isTransparent(field: Field): boolean {
  const { type, checks } = field;
  if (checks.length || field.catch) return false;
  if (type.kind === "record") return acceptsAnyString(type.key);
  return type.kind === "object" || type.kind === "array" || type.kind === "json";
}

/**
 * Undefined if the change needs the stored item. `add: { stock: -1 }` on `z.int().min(0)` gives the edit
 * `SET stock = if_not_exists(stock, 0) + -1`, which assumes that `stock` is at least 1.
 */
export function blindChange({ operator, target, value, start }: FieldChange): Blind | undefined {
  const { path, steps, field } = target;
  if (!steps.slice(0, -1).every((step) => isTransparent(step.field))) return undefined;
  const inList = typeof path.at(-1) === "number";
  const reachable = inList ? exists(path) : path.length === 1 || test(path.slice(0, -1), "attribute_type", { S: "M" });
  if (operator === "remove" || !value) return { edit: { action: "REMOVE", path }, assumes: reachable };
  if (operator === "set" || operator === "setIfAbsent") {
    // DynamoDB's if_not_exists would keep a null.
    const notNull = operator === "set" || !mayBeNull(field) || test(path, "<>", { NULL: true });
    return { edit: { action: operator, path, value }, assumes: and([reachable, notNull]) };
  }
  // With `.catch()`, DynamoDB would add to the stored value, where a read may give the fallback.
  if (field.catch) return undefined;
  const blind = value.N ? blindSum(target, value.N, start) : blindElements(target, operator, value);
  return blind && { edit: blind.edit, assumes: and([reachable, blind.assumes]) };
}

/** Makes a `setIfAbsent` and an `add` of one number a single sum, since an expression can name a path only once. */
export function withStartingValues(changes: readonly FieldChange[]): FieldChange[] {
  const partnerOf = ({ target }: FieldChange, operator: FieldChange["operator"]): FieldChange | undefined =>
    changes.find((it) => it.operator === operator && it.value?.N && it.target.text === target.text);
  return changes
    .filter((it) => !(it.operator === "setIfAbsent" && it.value?.N && partnerOf(it, "add")))
    .map((it) => (it.operator === "add" ? { ...it, start: partnerOf(it, "setIfAbsent")?.value } : it));
}

function blindSum({ path, steps, field }: FieldPath, delta: string, start: Value | undefined): Blind | undefined {
  const tests = sumTests(field, path, delta);
  if (!tests) return undefined;
  const initial = start ?? steps.at(-1)?.property?.fallback() ?? { N: "0" };
  const assumes = or([canStartFrom(initial, tests) && absent(path), and(tests)]);
  return { edit: { action: "sum", path, value: { N: delta }, initial }, assumes };
}

/** Adds to either end of a list, or adds to or deletes from a set. */
function blindElements(
  { path, steps, field }: FieldPath,
  operator: FieldChange["operator"],
  value: Value,
): Blind | undefined {
  const isList = operator === "append" || operator === "prepend";
  // ADD and DELETE do not work on a set that is stored as a list.
  if ((value.L && !isList) || mayHoldOtherForm(field, operator, value)) return undefined;
  const count = elementsOf(value)?.length as number;
  const tests = sizeTests(field, path, operator === "delete", count);
  if (!tests) return undefined;
  const property = steps.at(-1)?.property;
  // Deleting the last element removes the attribute, which here would not read as an empty set.
  if (operator === "delete" && property?.omits !== "emptySet") tests.push(sizeTest(path, ">", count));
  const initial = property?.fallback() ?? { L: [] };
  // ADD and DELETE take an absent attribute for an empty set, whatever its default.
  const mayBeAbsent = (isList || initial.L?.length === 0) && canStartFrom(initial, tests);
  const present = and([test(path, "attribute_type", { S: tagOf(value) }), ...tests]);
  const action = isList ? operator : operator === "add" ? "ADD" : "DELETE";
  return {
    edit: { action, path, value, initial: isList ? initial : undefined },
    assumes: or([mayBeAbsent && absent(path), present]),
  };
}

/** Whether the edit is also right for an absent attribute, which reads as `initial`. */
function canStartFrom(initial: Value, tests: readonly Test[]): boolean {
  return !initial.NULL && tests.every((it) => passes(it, initial));
}

/** Whether a set may hold one of the elements in another form, which ADD would double or DELETE would miss. */
function mayHoldOtherForm({ type }: Field, operator: FieldChange["operator"], value: Value): boolean {
  if (type.kind !== "set") return false;
  // Adding a number is safe: two forms of it read as one element, and a later delete removes both.
  return !!elementsOf(value)?.some((it) => (operator === "delete" || !it.N) && approximationOf(type.element, it));
}

function sizeTest(path: Path, operator: Operator, size: number): Test {
  return { ...test(path, operator, { N: String(size) }), size: true };
}

/** What the stored size must meet to be valid once `count` elements are added or deleted. */
function sizeTests(field: Field, path: Path, deletes: boolean, count: number): Test[] | undefined {
  return sizeLimits(field)?.flatMap(({ isMax, size }) => {
    if (isMax) return deletes ? [] : sizeTest(path, "<=", size - count);
    if (deletes) return sizeTest(path, ">=", size + count);
    return size > count ? sizeTest(path, ">=", size) : [];
  });
}

/** What the stored number must meet for the sum to be valid. Undefined if no condition can say. */
function sumTests(field: Field, path: Path, delta: string): Test[] | undefined {
  let tests: Test[] | undefined;
  if (field.type.kind !== "decimal") tests = boundTests(field, path, delta);
  else if (field.checks.every(declaresType)) tests = [test(path, "attribute_type", { S: "N" })];
  // DynamoDB refuses a sum of over 38 digits, which no condition can test. Once the item is read, such a number fails
  // these tests in JavaScript.
  const reads = (value: Value): Value => (value.N && decimalFault(addDecimals(value.N, delta)) ? {} : value);
  return tests?.map((it) => Object.assign(it, { reads }));
}

/** The bounds of a number, moved by what is added to it: `min(0)` and -1 give `>= 1`. */
function boundTests(field: Field, path: Path, delta: string): Test[] | undefined {
  const limits = numberLimits(field);
  if (!limits) return undefined;
  const isWhole = isWholeNumber(field);
  const plain = plainDecimal(delta);
  if (plain.includes(".") && (isWhole || limits.multipleOf.length)) return undefined;
  if (limits.multipleOf.some((step) => BigInt(plain) % step !== 0n)) return undefined;
  const moved = (side: "<" | ">", { value, inclusive }: Bound): Test => {
    // A sum just inside an exclusive bound would be read as the bound, so the next JS number is the limit.
    const inner = inclusive || isWhole ? undefined : adjacentFloat(value, side === ">");
    return test(path, inclusive || inner ? `${side}=` : side, { N: addDecimals(inner ?? value, negateDecimal(delta)) });
  };
  const tests = [moved(">", limits.min), moved("<", limits.max)];
  return tests.every(({ values }) => `${values[0]?.N}`.replace(/\D/g, "").length <= MAX_DIGITS) ? tests : undefined;
}
