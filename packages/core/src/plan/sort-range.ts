import { checkKey, fitsKey, keyPrefix, spell } from "../codec/keys.js";
import { type Condition, type Test, test } from "../expression/condition.js";
import { passes } from "../expression/evaluate.js";
import { type Member, scalarOf } from "../fields/field.js";
import type { KeyAttribute, Template } from "../model/entity-model.js";
import { compareValues, type Stored, type Value } from "../values/value.js";

export interface SortRange {
  /** For DynamoDB. False if no row can match. */
  readonly sort: Condition;
  /** Drops the rows that `sort` has to let through. */
  readonly keeps?: (row: Stored) => boolean;
}

interface Bound {
  readonly value: Value;
  readonly inclusive: boolean;
}

/** Folds tests into their highest lower bound and their lowest upper bound. */
function boundsOf(tests: readonly Test[]): [Bound | undefined, Bound | undefined] {
  const bounds: [Bound | undefined, Bound | undefined] = [undefined, undefined];
  const narrow = (side: 0 | 1, value: Value | undefined, inclusive: boolean): void => {
    const old = bounds[side];
    const order = value && old ? compareValues(value, old.value) * (side ? -1 : 1) : 1;
    if (value && (order > 0 || (order === 0 && !inclusive))) bounds[side] = { value, inclusive };
  };
  for (const { operator, values } of tests) {
    if (operator[0] !== "<") narrow(0, values[0], operator !== ">");
    if (operator === "begins_with") narrow(1, values[0]?.S ? successor(values[0].S) : undefined, false);
    else if (operator[0] !== ">") narrow(1, values.at(-1), operator !== "<");
  }
  return bounds;
}

/** The first text after all that start with `prefix`. */
function successor(prefix: string): Value | undefined {
  const points = [...prefix.replace(/\u{10FFFF}+$/u, "")];
  const last = points.pop()?.codePointAt(0);
  return last === undefined
    ? undefined
    : { S: points.join("") + String.fromCodePoint(last === 0xd7ff ? 0xe000 : last + 1) };
}

function between(attribute: KeyAttribute, low: Bound | undefined, high: Bound | undefined): Condition {
  const path = [attribute.name];
  const isEmpty = ({ value }: Bound): boolean => (value.S ?? value.B)?.length === 0;
  if (high && isEmpty(high)) return false;
  const from = low && !isEmpty(low) ? low : undefined;
  for (const bound of [from, high]) if (bound) checkKey(attribute, bound.value);
  if (from && high) return compareValues(from.value, high.value) <= 0 && test(path, "BETWEEN", from.value, high.value);
  if (from) return test(path, from.inclusive ? ">=" : ">", from.value);
  return !high || test(path, high.inclusive ? "<=" : "<", high.value);
}

function startsWith(attribute: KeyAttribute, prefix: Value): Condition {
  return !(prefix.S ?? prefix.B)?.length || test([attribute.name], "begins_with", checkKey(attribute, prefix));
}

export function fieldRange(attribute: KeyAttribute, tests: readonly Test[]): SortRange {
  const [only] = tests;
  if (!only) return { sort: true };
  if (tests.length === 1 && only.operator === "begins_with")
    return { sort: startsWith(attribute, only.values[0] as Value) };
  return {
    sort: between(attribute, ...boundsOf(tests)),
    keeps: (row) => tests.every((it) => passes(it, row[attribute.name])),
  };
}

export function templateRange(
  attribute: KeyAttribute,
  fields: Stored,
  open: number,
  ranges: readonly Test[],
): SortRange {
  const { literals, parts, separators, continues } = attribute.template as Template;
  const prefix = keyPrefix(attribute, fields, open < 0 ? undefined : open);
  const at = (text: string, inclusive: boolean): Bound => ({ value: { S: text }, inclusive });
  const keyOf = (row: Stored): string => row[attribute.name]?.S as string;
  // "$" follows "#", and no value ends with a bare one, so this is after every key in which `text` ends a value.
  const highest = Math.max(...Array.from(separators, (it) => it.charCodeAt(0)));
  const after = (text: string): Bound => {
    const bound = at(text + String.fromCharCode(highest + 1), true);
    return fitsKey(attribute, bound.value) ? bound : at(text, true);
  };
  if (open < 0 && parts.length && literals.at(-1) === "") {
    // A collection's last shared value ends some keys and is followed by a separator in others.
    const keeps = (row: Stored): boolean => separators.includes(keyOf(row).charAt(prefix.length));
    return { sort: between(attribute, at(prefix, true), after(prefix)), keeps };
  }
  const tests = ranges.map((it) => ({
    ...it,
    values: it.values.map((value) => ({ S: spell(attribute, open, value, true) })),
  }));
  const [only] = tests;
  const part = parts[open];
  if (!only || !part || (tests.length === 1 && only.operator === "begins_with")) {
    return { sort: startsWith(attribute, { S: prefix + (only?.values[0]?.S ?? "") }) };
  }
  const endsKey = open === parts.length - 1 && literals.at(-1) === "" && !continues;
  const [low, high] = boundsOf(tests);
  const start = prefix + (low?.value.S ?? "");
  const from = !low || low.inclusive || part.verbatim ? at(start, true) : after(start);
  let to = successor(prefix) && at(successor(prefix)?.S as string, false);
  if (high) {
    const text = high.value.S as string;
    // Unescaped, the bound can hold a character that sorts before the separator, and so before a shorter value's key.
    const unsafe = endsKey ? -1 : text.split("").findIndex((it) => it.charCodeAt(0) <= highest);
    const isText = scalarOf((attribute.members[open] as Member).field) === "string";
    if (unsafe >= 0 || (high.inclusive && !endsKey)) to = after(prefix + (unsafe < 0 ? text : text.slice(0, unsafe)));
    else if (high.inclusive || isText || !endsKey || !text) to = at(prefix + text, high.inclusive);
    // BETWEEN includes its ends, so a number or date is followed down, lest every row that ties with it be read.
    else to = at(`${prefix}${text.slice(0, -1)}${String.fromCharCode(text.charCodeAt(text.length - 1) - 1)}~`, true);
  }
  const keeps = (row: Stored): boolean => {
    const key = keyOf(row);
    // A layout's date can hold its separator, but is of one length.
    let end = endsKey ? key.length : prefix.length + (part.length ?? 0);
    while (!separators.includes(key.charAt(end))) end++;
    return key.startsWith(prefix) && tests.every((it) => passes(it, { S: key.slice(prefix.length, end) }));
  };
  return { sort: between(attribute, from, to), keeps };
}
