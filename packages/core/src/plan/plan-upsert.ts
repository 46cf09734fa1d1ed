import { invalidInput, SparselyError } from "../errors.js";
import { and, type Condition, exists, not, or } from "../expression/condition.js";
import type { Edit } from "../expression/render-update.js";
import { fallbackValue } from "../fields/caught.js";
import { decodeProperties } from "../fields/decode.js";
import { Mismatch } from "../fields/mismatch.js";
import { storeItem, validateItem } from "../item/item.js";
import { applies } from "../item/keys.js";
import type { Entity } from "../model/entity-model.js";
import { attributeOf, equalValues, type Stored } from "../values/value.js";
import { applyChanges } from "./apply-changes.js";
import { filledIn } from "./describe-write.js";
import { firstAnswer } from "./features/index.js";
import { indexKeyEdits, isInIndex } from "./index-key-edits.js";
import { planPut } from "./plan-put.js";
import { type PlannedUpdate, planUpdate } from "./plan-update.js";
import { isLive, preconditionOf } from "./preconditions.js";
import { type Found, type Plan, type Planned, READ_FIRST, type Write } from "./write.js";

/**
 * Plans an upsert: as one update that also creates the item where it can, and otherwise as an update, which is
 * followed by a put if there turns out to be no item.
 *
 * @example
 * db.Counter.upsert({ name: "visits" }, { add: { count: 1 } });
 * // UpdateItem  SET count = if_not_exists(count, 0) + 1, name = if_not_exists(name, "visits")
 */
export function planUpsert(write: Write, found: Found | undefined, atomic: boolean): Plan {
  if (found && !found.item) {
    const created = found.guessed ? creatableItem(write) : createdItem(write);
    return created ? planPut(write, found, created) : READ_FIRST;
  }
  const { entity, changes = [] } = write;
  const lasting = [...changes].filter(([name]) => !firstAnswer(entity, (it) => it.isSetOnce?.(entity, name)));
  const update = planUpdate({ ...write, changes: new Map(lasting) }, found, atomic);
  return (update.kind === "send" && !found && alsoCreating(write, update)) || update;
}

/** The item that an upsert writes where there is none. */
function createdItem(write: Write): Stored {
  const { entity, fields, changes = new Map(), subject } = write;
  const partial = { ...write.inputs, ...fields };
  for (const [attribute, list] of changes) {
    const value = applyChanges(list, undefined);
    if (value) partial[attribute] = value;
  }
  const given = decodeProperties(
    entity.object.properties.filter(({ attribute }) => attributeOf(partial, attribute) || changes.has(attribute)),
    partial,
  );
  const creating = `${subject}, creating the item`;
  const item = storeItem(entity, validateItem(entity, filledIn({ ...write, version: undefined }, given), creating));
  if (entity.key.every(({ name }) => equalValues(item[name], write.key[name]))) return item;
  throw invalidInput(`${creating}: its fields give another primary key than the one that was named.`);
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
function alsoCreating(write: Write, update: PlannedUpdate): Planned | undefined {
  const { entity } = write;
  const created = !firstAnswer(entity, (feature) => feature.splitsUpsert) && creatableItem(write);
  const keys = created && missingIndexKeys(entity, update, created);
  const fields = keys && missingFields(write, update, created);
  if (!fields) return undefined;
  const edits = [...update.edits, ...keys, ...fields.edits];
  // An update that only takes away creates no item.
  if (edits.every(({ action }) => action === "REMOVE" || action === "DELETE")) return undefined;
  const condition = and([preconditionOf(write), ...update.assumptions, ...fields.assumptions]);
  return { kind: "send", operation: "Update", edits, condition };
}

function isEdited({ edits }: PlannedUpdate, attribute: unknown): boolean {
  return edits.some(({ path }) => path[0] === attribute);
}

/** The index keys that only a new item needs. Undefined if they could be wrong for an existing one. */
function missingIndexKeys(entity: Entity, update: PlannedUpdate, created: Stored): Edit[] | undefined {
  const edits: Edit[] = [];
  for (const group of entity.groups) {
    if (!applies(group, created) || group.attributes.every(({ name }) => isEdited(update, name))) continue;
    if (isInIndex(group, update.outcome) === undefined) return undefined;
    edits.push(...indexKeyEdits(entity, group, update.outcome).edits.filter(({ path }) => !isEdited(update, path[0])));
  }
  return edits;
}

/** The fields that only a new item needs. Undefined if an existing one could gain one that it must not. */
function missingFields(
  write: Write,
  update: PlannedUpdate,
  created: Stored,
): { edits: Edit[]; assumptions: Condition[] } | undefined {
  const edits: Edit[] = [];
  const assumptions: Condition[] = [];
  for (const { attribute, field, omits, fallback } of write.entity.object.properties) {
    const value = attributeOf(created, attribute);
    if (!value || attributeOf(write.key, attribute) || isEdited(update, attribute)) continue;
    // An existing item may lack an optional field, or hold null as an absent one.
    if (field.optional || omits) return undefined;
    edits.push({ action: "setIfAbsent", path: [attribute], value });
    // An existing item that lacks it reads its default, and keeps that.
    const standIn = fallback() ?? fallbackValue(field);
    if (standIn && !equalValues(standIn, value)) assumptions.push(or([not(isLive(write)), exists([attribute])]));
  }
  return { edits, assumptions };
}
