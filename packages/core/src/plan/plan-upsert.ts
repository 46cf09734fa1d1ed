import { storeItem, validateItem } from "../codec/item.js";
import { applies } from "../codec/keys.js";
import { SparselyError } from "../errors.js";
import { and } from "../expression/condition.js";
import { decodeMembers } from "../fields/decode.js";
import { Mismatch } from "../fields/mismatch.js";
import { attributeOf, type Stored } from "../values/value.js";
import { applyChanges } from "./apply-changes.js";
import { stamped } from "./describe-write.js";
import { planPut } from "./plan-put.js";
import { type Draft, groupEdits, planUpdate } from "./plan-update.js";
import { preconditionOf } from "./preconditions.js";
import type { Found, Planned, Write } from "./write.js";

export function planUpsert(write: Write, found: Found | undefined, atomic: boolean): Planned | undefined {
  if (found && !found.item) {
    const created = found.guessed ? creatableItem(write) : createdItem(write);
    return created && planPut(write, found, created);
  }
  // A readonly field takes its value only from the write that creates the item.
  const changes = [...(write.changes ?? [])].filter(
    ([name]) => !write.entity.readonly.some((it) => it.attribute === name),
  );
  const update = planUpdate({ ...write, changes: new Map(changes) }, found, atomic);
  return (update && !found && alsoCreating(write, update)) || update;
}

/** The item that an upsert writes where there is none. */
function createdItem({ entity, fields, changes = new Map(), now, subject }: Write): Stored {
  const partial = { ...fields };
  for (const [attribute, list] of changes) {
    const value = applyChanges(list, undefined);
    if (value) partial[attribute] = value;
  }
  const given = decodeMembers(
    entity.object.members.filter(({ attribute }) => attributeOf(partial, attribute) || changes.has(attribute)),
    partial,
  );
  return storeItem(entity, validateItem(entity, stamped(entity, given, now, 1), `${subject}, creating the item`));
}

/** Undefined if the changes suit only an existing item. If there is none, a plan that has read reports it. */
function creatableItem(write: Write): Stored | undefined {
  try {
    return createdItem(write);
  } catch (error) {
    if (error instanceof Mismatch || error instanceof SparselyError) return undefined;
    throw error;
  }
}

/** Widens an update so that the one request also creates the item, where both outcomes are sure to be right. */
function alsoCreating(write: Write, update: Planned & Draft): Planned | undefined {
  const { entity } = write;
  const created = !(entity.uniques.length || entity.ttl || entity.layout) && creatableItem(write);
  if (!created) return undefined;
  const edits = [...update.edits];
  const isEdited = (attribute: string): boolean => edits.some(({ path }) => path[0] === attribute);
  for (const group of entity.groups) {
    if (!applies(group, created) || group.attributes.every(({ name }) => isEdited(name))) continue;
    const missing = groupEdits(write, group, update);
    if (!missing) return undefined;
    edits.push(...missing.filter(({ path }) => !isEdited(path[0] as string)));
  }
  for (const { attribute, field, omits } of entity.object.members) {
    const value = attributeOf(created, attribute);
    if (!value || attributeOf(write.key, attribute) || isEdited(attribute)) continue;
    // An existing item that lacks an optional field, or holds null as an absent one, must not gain it.
    if (field.optional || omits) return undefined;
    edits.push({ action: "setIfAbsent", path: [attribute], value });
  }
  // An update that only takes away creates no item.
  if (edits.every(({ action }) => action === "REMOVE" || action === "DELETE")) return undefined;
  const condition = and([preconditionOf(write), ...update.assumptions]);
  return { operation: "Update", edits, condition, repeatable: update.repeatable };
}
