import { compare, equal } from "../values/compare.js";
import { Binary, Doc, isList, typeOf, type Value, ValueSet } from "../values/value.js";
import { childOf } from "./path-tree.js";
import type { Condition, Operand, Path } from "./tree.js";

/** The value at a path, if there is one. */
export function valueAt(item: Doc | undefined, path: Path): Value | undefined {
  let value: Value | undefined = item;
  for (const step of path) value = childOf(value, step);
  return value;
}

function lengthOf(value: Value | undefined): number | undefined {
  if (typeof value === "string" || isList(value)) return value.length;
  if (value instanceof Binary) return value.bytes.length;
  if (value instanceof ValueSet) return value.members.length;
  return value instanceof Doc ? value.names.length : undefined;
}

function read(operand: Operand, item: Doc | undefined): Value | undefined {
  if (operand.kind === "value") return operand.value;
  return operand.kind === "path" ? valueAt(item, operand.path) : lengthOf(read(operand.of, item));
}

function same(left: Value | undefined, right: Value | undefined): boolean {
  return left !== undefined && equal(left, right);
}

function findsText(method: "startsWith" | "includes", whole: Value | undefined, part: Value | undefined): boolean {
  if (typeof whole === "string") return typeof part === "string" && whole[method](part);
  return whole instanceof Binary && part instanceof Binary && whole.bytes[method](part.bytes);
}

function contains(whole: Value | undefined, part: Value | undefined): boolean {
  const elements = whole instanceof ValueSet ? whole.members : whole;
  return isList(elements) ? elements.some((element) => equal(element, part)) : findsText("includes", whole, part);
}

/** Whether an item, or the absence of one, meets a condition. */
export function matches(condition: Condition, item: Doc | undefined): boolean {
  switch (condition.kind) {
    case "and":
      return condition.conditions.every((part) => matches(part, item));
    case "or":
      return condition.conditions.some((part) => matches(part, item));
    case "not":
      return !matches(condition.condition, item);
  }
  const left = read(condition.left, item);
  switch (condition.kind) {
    case "attribute_exists":
      return left !== undefined;
    case "attribute_not_exists":
      return left === undefined;
    case "between":
      return compare(left, read(condition.low, item)) >= 0 && compare(left, read(condition.high, item)) <= 0;
    case "in":
      return condition.options.some((option) => same(left, read(option, item)));
  }
  const right = read(condition.right, item);
  switch (condition.kind) {
    case "=":
      return same(left, right);
    case "<>":
      return !same(left, right);
    case "<":
      return compare(left, right) < 0;
    case "<=":
      return compare(left, right) <= 0;
    case ">":
      return compare(left, right) > 0;
    case ">=":
      return compare(left, right) >= 0;
    case "begins_with":
      return findsText("startsWith", left, right);
    case "contains":
      return contains(left, right);
    case "attribute_type":
      return left !== undefined && typeOf(left) === right;
  }
}
