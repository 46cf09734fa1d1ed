import { addKeys, readItem, validateItem } from "../codec/item.js";
import { invalidInput } from "../errors.js";
import { and, not, or, unchanged } from "../expression/condition.js";
import { isOmitted } from "../fields/field.js";
import { attributeOf, equalValues, type Stored } from "../values/value.js";
import { guardChanges, isLive, preconditionOf, stillAsRead } from "./preconditions.js";
import type { Found, Planned, Write } from "./write.js";

/** Plans a create, a put, or the creating half of an upsert, whose item is `fields`. */
export function planPut(write: Write, found: Found | undefined, fields: Stored = write.fields): Planned | undefined {
  const { entity, kind } = write;
  const stamps = entity.layout?.stamps?.(new Date(write.now));
  let item = stamps ? { ...fields, ...stamps.created, ...stamps.updated } : fields;
  const precondition = preconditionOf(write);
  if (kind === "create")
    return { operation: "Put", item, condition: precondition, ...guardChanges(entity, undefined, item) };

  const created = Object.keys(stamps?.created ?? {});
  const kept = [...entity.readonly.map((member) => member.attribute), ...created];
  if (!found) {
    if (entity.uniques.length) return undefined;
    const same = and(kept.map((attribute) => unchanged(attribute, attributeOf(item, attribute))));
    const condition = and([precondition, same === true || or([not(isLive(write)), same])]);
    return { operation: "Put", item, condition, repeatable: precondition === true };
  }
  if (found.item && kept.length) item = keepReadonly(write, item, found.item, created);
  const read = stillAsRead(write, found, [...kept, ...entity.uniques.flatMap((unique) => unique.dependsOn)]);
  return { operation: "Put", item, condition: and([precondition, read]), ...guardChanges(entity, found.item, item) };
}

/** The item, with the values that the stored one was created with. */
function keepReadonly(
  { entity, subject, given }: Write,
  item: Stored,
  stored: Stored,
  stamps: readonly string[],
): Stored {
  const merged = { ...item };
  for (const member of entity.readonly) {
    const value = attributeOf(stored, member.attribute) ?? member.fallback();
    // An item from before the field was declared has no value to keep.
    if (!value && (member === entity.created || !member.field.optional)) continue;
    const written = attributeOf(item, member.attribute) ?? member.fallback();
    if (given?.[member.name] !== undefined && !equalValues(value, written)) {
      throw invalidInput(`${subject}: "${member.name}" is readonly. Leave it out, or give the stored value.`);
    }
    if (value && !isOmitted(member, value)) merged[member.attribute] = value;
    else delete merged[member.attribute];
  }
  for (const stamp of stamps) if (stored[stamp]) merged[stamp] = stored[stamp];
  if (entity.root.checks.length) validateItem(entity, readItem(entity, merged), subject);
  for (const group of entity.groups) for (const { name } of group.attributes) delete merged[name];
  return addKeys(entity, merged);
}
