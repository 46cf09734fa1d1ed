// Turns a query's arguments into the tightest key condition that covers them.
import { checkObject, encodeLookup } from "../codec/item.js";
import { checkKey, fitsKey, keyPrefix, keyValue, spell } from "../codec/keys.js";
import { checkNames, invalidInput } from "../errors.js";
import { and, type Condition, type Test, test } from "../expression/condition.js";
import { passes } from "../expression/evaluate.js";
import { parseComparison } from "../expression/parse-condition.js";
import { type Member, scalarOf } from "../fields/field.js";
import type { KeyAttribute, Template } from "../model/entity-model.js";
import { attributeOf, compareValues, isPlain, type Plain, type Stored, type Value } from "../values/value.js";

/** The rows that a query asks for. */
export interface KeyRange {
  /** The partition key of each shard. */
  readonly partitions: readonly Stored[];
  /** The fields that were given one value. */
  readonly fields: Stored;
  /** For DynamoDB. False if no row can match. */
  readonly sort: Condition;
  /** Drops the rows that `sort` has to let through. */
  readonly keeps?: (row: Stored) => boolean;
}

interface Keyed {
  readonly partition: readonly KeyAttribute[];
  readonly sort: readonly KeyAttribute[];
}

interface Bound {
  readonly value: Value;
  readonly inclusive: boolean;
}

const RANGE_OPERATORS = ["eq", "lt", "lte", "gt", "gte", "between", "beginsWith"];

/** `needsOrder` is false if the caller takes the rows in whatever order they are stored. */
export function keyRange({ partition, sort }: Keyed, given: unknown, subject: string, needsOrder: boolean): KeyRange {
  checkObject(given, subject, "the key");
  const names = new Set<string>();
  for (const { members } of partition.concat(sort)) for (const { name } of members) names.add(name);
  checkNames(given, [...names], subject, invalidInput, " Other fields go in the option where.");
  const fields: Stored = {};
  let shards = 1;
  for (const { members, template } of partition) {
    Object.assign(fields, encodeLookup(members, given, subject));
    shards = template?.shards ?? shards;
  }
  const partitions: Stored[] = [];
  for (let shard = 0; shard < shards; shard++) {
    const key: Stored = {};
    for (const it of partition) key[it.name] = keyValue(it, fields, it.template?.shards && shard);
    partitions.push(key);
  }

  const exact: Condition[] = [];
  for (const [position, attribute] of sort.entries()) {
    const open = attribute.members.findIndex((member) => !bind(member, given, fields, subject));
    if (open < 0 && !attribute.template?.continues) {
      exact.push(test([attribute.name], "=", keyValue(attribute, fields)));
      continue;
    }
    const member = attribute.members[open];
    const later = [...attribute.members.slice(open + 1), ...sort.slice(position + 1).flatMap((it) => it.members)];
    const skipping = later.find(
      (it) => it !== member && Object.hasOwn(given, it.name) && !attributeOf(fields, it.attribute),
    );
    if (member && skipping) {
      throw invalidInput(
        `${subject}: "${skipping.name}" comes after "${member.name}" in the sort key, so give that one value.`,
      );
    }
    const ranged = member && Object.hasOwn(given, member.name);
    if (member) checkOrder(attribute, open, ranged ? open + 1 : open, needsOrder, subject);
    const tests = ranged ? rangeTests(member, given[member.name], subject) : [];
    if (!tests) return { partitions, fields, sort: false };
    const range = attribute.template ? templateRange(attribute, fields, open, tests) : fieldRange(attribute, tests);
    return { partitions, fields, sort: and([...exact, range.sort]), keeps: range.keeps };
  }
  return { partitions, fields, sort: and(exact) };
}

/** Records a sort field's value, if the caller gave exactly one. */
function bind(member: Member, given: Plain, fields: Stored, subject: string): boolean {
  if (attributeOf(fields, member.attribute)) return true;
  if (!Object.hasOwn(given, member.name)) return false;
  const value = given[member.name];
  if (value === undefined) throw invalidInput(`${subject}: ${member.name} is undefined. Leave it out to match all.`);
  const isEquality = isPlain(value) && Object.keys(value).join() === "eq";
  if (isPlain(value) && !isEquality && member.field.type.kind !== "codec") return false;
  if (isPlain(value) && !isEquality && Object.keys(value).every((name) => RANGE_OPERATORS.includes(name))) return false;
  Object.assign(fields, encodeLookup([member], { [member.name]: isEquality ? value.eq : value }, subject));
  return true;
}

function checkOrder(
  { template, members }: KeyAttribute,
  open: number,
  rangedTo: number,
  needsOrder: boolean,
  subject: string,
): void {
  const at = template?.parts.findIndex(
    (part, index) => index >= open && !part.ordered && (needsOrder || index < rangedTo),
  );
  const member = members[at ?? -1];
  if (member) {
    throw invalidInput(
      `${subject}: this layout's keys do not sort by "${member.name}". Give it one value, or no range and order: "stored".`,
    );
  }
}

/** Undefined if nothing can be in the range. */
function rangeTests(member: Member, given: unknown, subject: string): Test[] | undefined {
  checkNames(given, RANGE_OPERATORS, `${subject}, ${member.name}`);
  const tests = parseComparison({ ...member.field, nullable: false }, [], given, subject, member.name);
  return tests.includes(false) ? undefined : (tests as Test[]);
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

type Range = Pick<KeyRange, "sort" | "keeps">;

function fieldRange(attribute: KeyAttribute, tests: readonly Test[]): Range {
  const [only] = tests;
  if (!only) return { sort: true };
  if (tests.length === 1 && only.operator === "begins_with")
    return { sort: startsWith(attribute, only.values[0] as Value) };
  return {
    sort: between(attribute, ...boundsOf(tests)),
    keeps: (row) => tests.every((it) => passes(it, row[attribute.name])),
  };
}

function templateRange(attribute: KeyAttribute, fields: Stored, open: number, ranges: readonly Test[]): Range {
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
