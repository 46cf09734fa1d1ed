import { isDeepStrictEqual } from "node:util";
import { readItem, validateItem } from "../codec/item.js";
import { describeIssues, invalidValue, SparselyError } from "../errors.js";
import { decode } from "../fields/decode.js";
import { encode } from "../fields/encode.js";
import type { Member } from "../fields/field.js";
import { issuesOf, Mismatch } from "../fields/mismatch.js";
import { validate } from "../fields/validate.js";
import { attributeOf, type Stored, type Value, valueAt } from "../values/value.js";
import { applyChanges } from "./apply-changes.js";
import { conditionFailed } from "./preconditions.js";
import type { Change, Write } from "./write.js";

/** Fills in the new values of the attributes that were read, and checks that the item stays valid. */
export function resolveAttributes(
  write: Write,
  current: Stored,
  attributes: ReadonlySet<string>,
  { after, known }: { after: Stored; known: Set<string> },
): void {
  const { entity, changes, subject } = write;
  const members = entity.object.members.filter(({ attribute }) => attributes.has(attribute) && !known.has(attribute));
  // Nothing is computed from a value that cannot be read, such as a number that would be rounded.
  readItem(entity, current, members);
  for (const member of members) {
    const list = changes?.get(member.attribute);
    const stored = attributeOf(current, member.attribute);
    let value = list ? applyChanges(list, stored) : stored;
    const result = list && (value ?? member.fallback());
    if (result) value = checkResult(write, current, member, list, result) ?? value;
    if (value) after[member.attribute] = value;
    known.add(member.attribute);
  }
  if (entity.object.rest && entity.object.members.every(({ attribute }) => known.has(attribute))) {
    for (const [name, value] of Object.entries(current)) if (!known.has(name)) after[name] ??= value;
  }
  if (!entity.root.checks.length || !changes?.size) return;
  const item = readItem(entity, after);
  try {
    validateItem(entity, item, subject);
  } catch (error) {
    const given = [...changes.values()].flat().filter(({ target }) => target.top !== entity.version);
    throw refusal(write, current, given, error);
  }
}

/** A result that builds on the stored value fails as a condition does. Any other is the caller's own. */
function refusal(write: Write, current: Stored, changes: readonly Change[], error: unknown, ...path: string[]): Error {
  const issues =
    error instanceof SparselyError && error.code === "InvalidInput" ? error.issues : issuesOf(error, ...path);
  return changes.some(({ operator }) => operator === "add" || operator === "append" || operator === "delete")
    ? conditionFailed(write, current, `the result would not be valid (${describeIssues(issues)})`)
    : invalidValue(write.subject, issues);
}

/** Throws if the value is not valid. If a normaliser alters it, this gives what to store in its place. */
function checkResult(
  write: Write,
  current: Stored,
  member: Member,
  changes: readonly Change[],
  value: Value,
): Value | undefined {
  try {
    const decoded = decode(member.field, value);
    const valid = validate(member.field.schema, decoded, write.subject, [member.name]);
    const kept = { [member.attribute]: encode(member.field, valid, 1) };
    // The schema drops a field that belongs to another member of a union than the stored one.
    const lost = changes.find(
      ({ target: { path } }) => valueAt({ [member.attribute]: value }, path) && !valueAt(kept, path) && path.length > 1,
    );
    if (lost) throw new Mismatch(`the stored value has no place for "${lost.target.text}"`);
    return isDeepStrictEqual(valid, decoded) ? undefined : kept[member.attribute];
  } catch (error) {
    throw refusal(write, current, changes, error, member.name);
  }
}
