// Turns a query's arguments into its partitions, and a range of its sort key.
import { checkObject, encodeLookup } from "../codec/item.js";
import { keyValue } from "../codec/keys.js";
import { checkNames, invalidInput } from "../errors.js";
import { and, type Condition, type Test, test } from "../expression/condition.js";
import { parseComparison } from "../expression/parse-condition.js";
import type { Member } from "../fields/field.js";
import type { KeyAttribute } from "../model/entity-model.js";
import { attributeOf, isPlain, type Plain, type Stored } from "../values/value.js";
import { fieldRange, type SortRange, templateRange } from "./sort-range.js";

/** The rows that a query asks for. */
export interface KeyRange extends SortRange {
  /** The partition key of each shard. */
  readonly partitions: readonly Stored[];
  /** The fields that were given one value. */
  readonly fields: Stored;
}

interface Keyed {
  readonly partition: readonly KeyAttribute[];
  readonly sort: readonly KeyAttribute[];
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
