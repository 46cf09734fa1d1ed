import { absent, and, type Condition, not, or } from "../expression/condition.js";
import { type Edit, putEdits } from "../expression/render-update.js";
import type { Entity } from "../model/entity-model.js";
import { attributeOf, equalValues, type Stored } from "../values/value.js";
import { guardChanges, guardInputs, stampsOf } from "./features/index.js";
import { assign } from "./index-key-edits.js";
import { keptValues, withKeptValues } from "./kept-values.js";
import {
  hasLapsed,
  isLive,
  MAX_GUARDED,
  needsNoItem,
  preconditionIfMissing,
  preconditionOf,
  resultAttributes,
  stillAsRead,
} from "./preconditions.js";
import { type Found, type Plan, type Planned, READ_FIRST, type Write } from "./write.js";

/** So many assignments are sure to fit in the 4,096 bytes of an expression. */
const MAX_EDITS = 250;

/**
 * Plans a create, a put, or the creating half of an upsert, whose item is `fields`. A put writes the entity's own
 * attributes, and leaves those of other writers.
 *
 * @example
 * db.Order.put({ customerId: "c1", orderId: "o1", status: "shipped", total: 42 });
 * // UpdateItem  SET customerId = "c1", orderId = "o1", status = "shipped", total = 42  REMOVE note, gsi1pk, gsi1sk
 */
export function planPut(write: Write, found: Found | undefined, fields: Stored = write.fields): Plan {
  const stamps = stampsOf(write);
  const item = stamps ? { ...fields, ...stamps.created, ...stamps.updated } : fields;
  const createdStamps = stamps ? Object.keys(stamps.created) : [];
  if (found?.item) return planOverStored(write, item, found.item, createdStamps);
  if (found || needsNoItem(write)) return planNewItem(write, item);
  return planBlind(write, item, createdStamps);
}

/** An expired item counts as none, and so is replaced whole. */
function planNewItem(write: Write, item: Stored): Planned {
  const condition = preconditionIfMissing(write);
  return { kind: "send", operation: "Put", item, condition, guards: guardChanges(write.entity, undefined, item) };
}

function planBlind(write: Write, item: Stored, createdStamps: readonly string[]): Plan {
  const { entity, replace } = write;
  if (guardInputs(entity).length || (!replace && entity.ownAttributes.length > MAX_EDITS)) return READ_FIRST;
  const precondition = preconditionOf(write);
  if (replace || entity.object.rest) {
    // A loose object declares every attribute that is not reserved, so only those few can be another writer's.
    const others = replace ? [] : foreignAttributes(entity, entity.reserved);
    const assumed = and([assumeNothingToKeep(write, item, createdStamps), ...others.map((name) => absent([name]))]);
    return { kind: "send", operation: "Put", item, condition: and([precondition, ifLive(write, assumed)]) };
  }
  const edits = putEdits(entity.ownAttributes, (name): Edit => {
    const value = attributeOf(item, name);
    return createdStamps.includes(name) ? { action: "setIfAbsent", path: [name], value } : assign(name, value);
  });
  // An update that sets nothing creates no item.
  if (!edits.some(({ value }) => value)) return planNewItem(write, item);
  const condition = and([precondition, not(hasLapsed(write)), ifLive(write, assumeNothingToKeep(write, item, []))]);
  return { kind: "send", operation: "Update", edits, item, condition };
}

function assumeNothingToKeep(write: Write, item: Stored, createdStamps: readonly string[]): Condition {
  return and(keptValues(write, item, createdStamps).map(({ assumes }) => assumes));
}

function ifLive(write: Write, condition: Condition): Condition {
  return condition === true || or([not(isLive(write)), condition]);
}

/** Those of some attributes that the entity neither writes nor declares. */
function foreignAttributes({ ownAttributes, table, object, reserved }: Entity, names: Iterable<string>): string[] {
  const own = new Set([
    ...ownAttributes,
    ...table.primary.keyAttributes,
    ...object.properties.map((it) => it.attribute),
  ]);
  return [...names].filter((name) => !own.has(name) && (!object.rest || reserved.has(name)));
}

function planOverStored(write: Write, given: Stored, stored: Stored, createdStamps: readonly string[]): Planned {
  const { entity, replace } = write;
  const kept = keptValues(write, given, createdStamps);
  const item = withKeptValues(write, given, stored, kept);
  const guarded = [...kept.map(({ attribute }) => attribute), ...guardInputs(entity)];
  if (write.returning === "old") guarded.push(...resultAttributes(entity));
  const guards = guardChanges(entity, stored, item);
  const whileUnchanged = (more: readonly string[]): Condition =>
    and([preconditionOf(write, true), stillAsRead(entity, stored, [...guarded, ...more.slice(0, MAX_GUARDED)])]);

  const { names, skipped } = attributesToWrite(entity, item, stored);
  if (!replace && !entity.object.rest && names.length <= MAX_EDITS) {
    const edits = names.map((name) => assign(name, attributeOf(item, name)));
    return { kind: "send", operation: "Update", edits, item, condition: whileUnchanged(skipped), guards };
  }
  const others = replace ? [] : foreignAttributes(entity, new Set([...Object.keys(stored), ...entity.reserved]));
  const whole = { ...item };
  for (const name of others) if (attributeOf(stored, name)) whole[name] = stored[name] as Stored[string];
  return { kind: "send", operation: "Put", item: whole, condition: whileUnchanged(others), guards };
}

/**
 * The entity's own attributes. Where they are too many for one expression, some that are already as they should be
 * are skipped, and never those that index keys depend on.
 */
function attributesToWrite(entity: Entity, item: Stored, stored: Stored): { names: string[]; skipped: string[] } {
  const excess = entity.ownAttributes.length - MAX_EDITS;
  if (excess <= 0) return { names: [...entity.ownAttributes], skipped: [] };
  const keyed = new Set([...entity.keyAttributes.keys(), ...entity.groups.flatMap((group) => group.dependsOn)]);
  const skipped = entity.ownAttributes
    .filter((name) => !keyed.has(name) && equalValues(attributeOf(item, name), attributeOf(stored, name)))
    .slice(0, excess);
  return { names: entity.ownAttributes.filter((name) => !skipped.includes(name)), skipped };
}
