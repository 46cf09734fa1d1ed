// Decides whether a change can be sent without reading the item, and still leave it valid.
import { type $ZodCheckDef, util } from "zod/v4/core";
import { absent, and, type Condition, exists, type Operator, or, type Test, test } from "../expression/condition.js";
import { passes } from "../expression/evaluate.js";
import type { Edit } from "../expression/render.js";
import type { Field } from "../fields/field.js";
import { addDecimals, compareDecimals, negateDecimal, plainDecimal, roundFraction } from "../values/decimal.js";
import { membersOf, type Path, tagOf, type Value } from "../values/value.js";
import type { Change } from "./write.js";

/** An edit that is right for every item that meets the assumption. On any other, the plan falls back on reading. */
export interface Blind {
  readonly edit: Edit;
  readonly assumes: Condition;
}

interface Check extends $ZodCheckDef {
  value: number | bigint;
  inclusive: boolean;
  minimum: number;
  maximum: number;
  format: string;
}

export function isWholeNumber({ type, checks }: Field): boolean {
  return type.kind === "bigint" || checks.some((check) => /int/.test((check as Check).format));
}

/** Whether a child of this field can change with no effect on whether the field is valid. */
function isTransparent({ type, checks }: Field): boolean {
  if (checks.length) return false;
  if (type.kind === "record") return type.key.schema._zod.def.type === "string" && type.key.checks.length === 0;
  return type.kind === "object" || type.kind === "array" || type.kind === "json";
}

/** `atomic` says that the write is part of a transaction, which returns no item. */
export function blindChange({ operator, target, value }: Change, atomic: boolean): Blind | undefined {
  const { path, steps, field } = target;
  if (!steps.slice(0, -1).every((step) => isTransparent(step.field))) return undefined;
  const inList = typeof path.at(-1) === "number";
  const reachable = inList ? exists(path) : path.length === 1 || test(path.slice(0, -1), "attribute_type", { S: "M" });
  if (operator === "remove" || !value) return { edit: { action: "REMOVE", path }, assumes: reachable };
  if (operator === "set" || operator === "setIfAbsent")
    return { edit: { action: operator, path, value }, assumes: reachable };

  const initial = steps.at(-1)?.member?.fallback() ?? (value.N ? { N: "0" } : { L: [] });
  const tests = value.N ? sumTests(field, path, value.N, atomic) : sizeTests(field, path, operator, value);
  if (!tests || (operator !== "append" && value.L)) return undefined;
  const action = value.N ? "sum" : operator === "append" ? operator : operator === "add" ? "ADD" : "DELETE";
  const isSet = action === "ADD" || action === "DELETE";
  if (action === "DELETE" && steps.at(-1)?.member?.omits !== "emptySet") {
    // Deleting the last member removes the attribute, which here would not read as an empty set.
    tests.push(sizeTest(path, ">", membersOf(value)?.length as number));
  }
  // An absent attribute starts from `initial`, except that ADD and DELETE always start from nothing.
  const startsRight = (!isSet || initial.L?.length === 0) && !initial.NULL && tests.every((it) => passes(it, initial));
  const present = and([!!value.N || test(path, "attribute_type", { S: tagOf(value) }), ...tests]);
  const assumes = and([reachable, startsRight ? or([absent(path), present]) : present]);
  return { edit: { action, path, value, initial: isSet ? undefined : initial }, assumes };
}

function sizeTest(path: Path, operator: Operator, size: number): Test {
  return { ...test(path, operator, { N: String(size) }), size: true };
}

function sizeTests(field: Field, path: Path, operator: Change["operator"], value: Value): Test[] | undefined {
  const count = membersOf(value)?.length as number;
  const tests: Test[] = [];
  for (const { check, minimum, maximum } of field.checks as Check[]) {
    if (check.startsWith("max_")) {
      if (operator !== "delete") tests.push(sizeTest(path, "<=", maximum - count));
    } else if (check.startsWith("min_")) {
      if (operator === "delete") tests.push(sizeTest(path, ">=", minimum + count));
      else if (minimum > count) tests.push(sizeTest(path, ">=", minimum));
    } else return undefined;
  }
  return tests;
}

const FORMAT_RANGES: Record<string, readonly (number | bigint)[]> = {
  ...util.NUMBER_FORMAT_RANGES,
  ...util.BIGINT_FORMAT_RANGES,
};

type Bound = [value: string, inclusive: boolean];

/**
 * Rounds what a blind `add` can make of a JS number, and leaves any other number as it is. The add has six decimals
 * at most, so past those the sum has the JS number's 17 digits at most, after zeros or, if the sign changed, nines.
 */
export function roundBlindSum(text: string): string {
  return /\.\d{0,6}(0*|9*)\d{0,17}$/.test(text) ? roundFraction(text) : text;
}

/** The bounds of a number, moved by what is added to it: `min(0)` and -1 give `>= 1`. */
function sumTests(field: Field, path: Path, delta: string, atomic: boolean): Test[] | undefined {
  const wholeDelta = Number.isInteger(Number(delta));
  // DynamoDB adds exactly, so a sum of fractions can have more digits than a JS number holds. Short ones
  // within these limits cannot; after a long stored one, the writer rounds what UpdateItem returns.
  if (isWholeNumber(field) ? !wholeDelta : atomic || !/^-?\d+(\.\d{1,6})?$/.test(delta)) return undefined;
  const limit = field.type.kind === "bigint" ? "1e37" : String(wholeDelta ? Number.MAX_SAFE_INTEGER : 999_999_999);
  let low: Bound = [`-${limit}`, true];
  let high: Bound = [limit, true];
  const narrow = (value: number | bigint, inclusive: boolean, isLow: boolean): void => {
    if (!Number.isFinite(Number(value))) return;
    const order = compareDecimals(String(value), (isLow ? low : high)[0]) * (isLow ? 1 : -1);
    if (order < 0 || (order === 0 && inclusive)) return;
    if (isLow) low = [String(value), inclusive];
    else high = [String(value), inclusive];
  };
  for (const { check, value, inclusive, format } of field.checks as Check[]) {
    if (check === "greater_than" || check === "less_than") narrow(value, inclusive, check === "greater_than");
    else if (FORMAT_RANGES[format])
      for (const [at, end] of FORMAT_RANGES[format].entries()) narrow(end, true, at === 0);
    else if (check !== "multiple_of" || !wholeDelta || !Number.isInteger(Number(value))) return undefined;
    else if (BigInt(plainDecimal(delta)) % BigInt(value) !== 0n) return undefined;
  }
  const tests = [low, high].map(([value, inclusive], at) =>
    test(path, `${at ? "<" : ">"}${inclusive ? "=" : ""}`, { N: addDecimals(value, negateDecimal(delta)) }),
  );
  return tests.every(({ values }) => `${values[0]?.N}`.replace(/\D/g, "").length <= 38) ? tests : undefined;
}
