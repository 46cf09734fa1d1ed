import { and, type Condition } from "../expression/condition.js";
import { evaluate } from "../expression/evaluate.js";
import type { Edit } from "../expression/render-update.js";
import { isWholeNumber } from "../fields/field.js";
import { checkFieldKeys } from "../item/item.js";
import { isMatchedExactly } from "../model/table.js";
import type { Stored } from "../values/value.js";
import { type Blind, blindChange, withStartingValues } from "./blind-change.js";
import { firstAnswer, guardChanges, guardInputs, stampsOf } from "./features/index.js";
import { assign, canUpdateInPart, indexKeyEdits, isAffected, isInIndex, type Outcome } from "./index-key-edits.js";
import { fieldAttributes, preconditionOf, resultAttributes, stillAsRead } from "./preconditions.js";
import { resolveAttributes } from "./resolve-attributes.js";
import { returnsItem } from "./returning.js";
import {
  type Changes,
  type FieldChange,
  type Found,
  type Planned,
  READ_FIRST,
  type ReadFirst,
  type Write,
} from "./write.js";

/** More, with their assumptions, may not fit the 4,096 bytes of an expression. Whole attributes take less. */
const MAX_BLIND_CHANGES = 25;

const NO_CHANGES: Changes = new Map();

/** An update's changes, by how the new value of each attribute is found. */
interface Classified {
  /** What the key, and the attributes that are set or removed whole, tell of the new item. */
  readonly given: Outcome;
  /** The attributes that DynamoDB can change without a read. */
  readonly blind: ReadonlyMap<string, readonly Blind[]>;
  /** The attributes whose new value has to be worked out from the stored one. */
  readonly dependent: readonly string[];
}

/** What an update must read. It is written on condition that these attributes stay as they were. */
interface Reads {
  readonly attributes: ReadonlySet<string>;
  /** The whole new item is worked out, since a transaction returns none. */
  readonly wholeItem: boolean;
}

/** The plan of an update, with what an upsert needs to widen it. */
export interface PlannedUpdate extends Planned {
  readonly edits: readonly Edit[];
  readonly assumptions: readonly Condition[];
  readonly outcome: Outcome;
}

/**
 * Plans the update of an existing item in stages: classify the changes, find the reads that they need, resolve, emit.
 * What can be sent blind is. The rest is worked out from the stored item, and written on condition that it stays so.
 *
 * @example
 * db.Order.update(key, { set: { status: "shipped" }, add: { retries: 1 } });
 * // UpdateItem  SET status = "shipped", retries = if_not_exists(retries, 0) + 1  REMOVE gsi1pk, gsi1sk
 * //             if attribute_exists(pk), and retries is absent or within its bounds
 */
export function planUpdate(described: Write, found: Found | undefined, atomic: boolean): PlannedUpdate | ReadFirst {
  const current = found?.item;
  const write = firstAnswer(described.entity, (feature) => feature.completeUpdate?.(described, current)) ?? described;
  const classified = classifyChanges(write, current);
  const reads = findReads(write, classified, !!found, atomic);
  if (reads.attributes.size === 0 && !reads.wholeItem) return emit(write, classified, classified.given);
  if (!current) return READ_FIRST;
  const resolved = reads.wholeItem ? new Set(fieldAttributes(write.entity)) : reads.attributes;
  const outcome = resolveAttributes(write, current, resolved, classified.given);
  return emit(write, classified, outcome, { ...reads, current });
}

export function isWhole({ operator, target }: FieldChange): boolean {
  return target.path.length === 1 && (operator === "set" || operator === "remove");
}

function classifyChanges(write: Write, current: Stored | undefined): Classified {
  const { changes = NO_CHANGES } = write;
  // On the paths of every call, spreads give way to Object.assign and loops, which are several times faster.
  const after = Object.assign({}, write.fields, write.key);
  const known = new Set(Object.keys(write.fields));
  const blind = new Map<string, readonly Blind[]>();
  const dependent: string[] = [];
  let partial = 0;
  for (const list of changes.values()) if (!isWhole(list[0] as FieldChange)) partial += list.length;
  for (const [attribute, list] of changes) {
    const first = list[0] as FieldChange;
    if (isWhole(first)) {
      known.add(attribute);
      if (first.value) after[attribute] = first.value;
      continue;
    }
    const edits = partial <= MAX_BLIND_CHANGES && blindChanges(write, list, current);
    if (edits) blind.set(attribute, edits);
    else dependent.push(attribute);
  }
  return { given: { after, known, changed: changes }, blind, dependent };
}

/** The changes of one attribute as blind edits, unless one cannot be, or assumes what the item is known not to meet. */
function blindChanges(
  { entity }: Write,
  given: readonly FieldChange[],
  current: Stored | undefined,
): Blind[] | undefined {
  const changes = given.length > 1 ? withStartingValues(given) : given;
  // One expression can name a path only once.
  if (changes.length > 1 && new Set(changes.map(({ target }) => target.path.join())).size < changes.length) {
    return undefined;
  }
  const { operator, target } = changes[0] as FieldChange;
  // A blind sum may have more digits than it reads with, and then no query for that value would find the item.
  const isFraction = operator === "add" && target.field.type.kind === "number" && !isWholeNumber(target.field);
  if (isFraction && isMatchedExactly(entity.table, target.top.attribute)) return undefined;
  const edits = changes.map(blindChange);
  return edits.every((it): it is Blind => !!it && (!current || !!evaluate(it.assumes, current))) ? edits : undefined;
}

function findReads(write: Write, { given, blind, dependent }: Classified, hasRead: boolean, atomic: boolean): Reads {
  const { entity } = write;
  const attributes = dependent.concat(write.reads ?? []);
  for (const group of entity.groups) {
    if (!isAffected(group, given.changed) || isInIndex(group, given) !== undefined) continue;
    if (hasRead || !canUpdateInPart(group, given)) {
      attributes.push(...group.dependsOn.filter((attribute) => !given.known.has(attribute)));
    }
  }
  const inputs = guardInputs(entity, given.changed);
  attributes.push(...inputs);
  const wholeItem = returnsItem(write) && (atomic || inputs.length > 0);
  // Where the result is worked out, nothing that the update changes may go unguarded.
  if (wholeItem) attributes.push(...resultAttributes(entity), ...blind.keys());
  if (entity.root.checks.length && write.changes?.size) attributes.push(...fieldAttributes(entity));
  return { attributes: new Set(attributes), wholeItem };
}

function attributeEdits(
  { entity, changes = NO_CHANGES }: Write,
  { blind }: Classified,
  { after, known, changed }: Outcome,
): { edits: Edit[]; assumptions: Condition[] } {
  const edits: Edit[] = [];
  const assumptions: Condition[] = [];
  for (const attribute of changed.keys()) {
    if (known.has(attribute)) {
      edits.push(assign(attribute, after[attribute]));
      continue;
    }
    const value = changes.get(attribute)?.[0]?.value;
    if (value) checkFieldKeys(entity, { [attribute]: value });
    for (const { edit, assumes } of blind.get(attribute) ?? []) {
      edits.push(edit);
      assumptions.push(assumes);
    }
  }
  checkFieldKeys(entity, after, changed);
  return { edits, assumptions };
}

function emit(
  write: Write,
  classified: Classified,
  outcome: Outcome,
  read?: Reads & { current: Stored },
): PlannedUpdate {
  const { entity } = write;
  const { edits, assumptions } = attributeEdits(write, classified, outcome);
  for (const group of entity.groups) {
    if (!isAffected(group, outcome.changed)) continue;
    const keys = indexKeyEdits(entity, group, outcome);
    edits.push(...keys.edits);
    assumptions.push(...keys.assumptions);
  }
  const stamps = stampsOf(write)?.updated;
  for (const name in stamps) edits.push(assign(name, stamps[name]));
  if (read) assumptions.push(stillAsRead(entity, read.current, read.attributes));
  const changesGuards = guardInputs(entity, outcome.changed).length > 0;
  const guards = changesGuards ? guardChanges(entity, read?.current, outcome.after, outcome.changed) : undefined;
  const unconditional = write.condition === undefined && write.version === undefined && !assumptions.length;
  return {
    kind: "send",
    operation: "Update",
    edits,
    assumptions,
    outcome,
    condition: and([preconditionOf(write, true), ...assumptions]),
    guards,
    // Guards make it a transaction, also where only the schema's own overwrite() has changed a unique value.
    item: read?.wholeItem || guards ? outcome.after : undefined,
    needsOnlyItem: unconditional,
  };
}
