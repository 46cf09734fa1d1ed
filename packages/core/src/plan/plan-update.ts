import { checkFieldKeys } from "../codec/item.js";
import { applies, indexKeyValue } from "../codec/keys.js";
import { and, type Condition, exists } from "../expression/condition.js";
import { evaluate } from "../expression/evaluate.js";
import type { Edit } from "../expression/render.js";
import type { KeyGroup } from "../model/entity-model.js";
import type { Stored, Value } from "../values/value.js";
import { blindChange } from "./blind-change.js";
import { fieldAttributes, guardChanges, preconditionOf, resultAttributes, stillAsRead } from "./preconditions.js";
import { resolveAttributes } from "./resolve-attributes.js";
import type { Change, Found, Planned, Write } from "./write.js";

/** More, with their assumptions, may not fit the 4,096 bytes of an expression. Whole attributes take less. */
const MAX_BLIND_CHANGES = 25;

/** An update in the making. */
export interface Draft {
  /** The new values, as far as they are known. */
  readonly after: Stored;
  /** The attributes whose new value, or absence, is known. */
  readonly known: Set<string>;
  readonly edits: Edit[];
  readonly assumptions: Condition[];
}

function assign(attribute: string, value: Value | undefined): Edit {
  return value ? { action: "set", path: [attribute], value } : { action: "REMOVE", path: [attribute] };
}

/** The edits that bring an index's keys up to date, if enough is known. */
export function groupEdits({ entity }: Write, group: KeyGroup, { after, known }: Draft): Edit[] | undefined {
  const inIndex = applies(group, after, (attribute) => known.has(attribute));
  if (inIndex === undefined) return undefined;
  return group.attributes.map((it) => assign(it.name, inIndex ? indexKeyValue(entity, it, after) : undefined));
}

/** Where every item is in the index, a key whose inputs do not change can stay as it is, unread. */
function updateGroupInPart({ entity, changes }: Write, group: KeyGroup, draft: Draft): boolean {
  if (group.when !== true || group.inputs.some(({ field }) => field.optional || field.nullable)) return false;
  const stale = group.attributes.filter(({ members }) => members.some(({ attribute }) => changes?.has(attribute)));
  if (!stale.every(({ members }) => members.every(({ attribute }) => draft.known.has(attribute)))) return false;
  for (const attribute of group.attributes) {
    if (stale.includes(attribute))
      draft.edits.push(assign(attribute.name, indexKeyValue(entity, attribute, draft.after)));
    else draft.assumptions.push(exists([attribute.name]));
  }
  return true;
}

function isWhole({ operator, target }: Change): boolean {
  return target.path.length === 1 && (operator === "set" || operator === "remove");
}

/**
 * Plans the update of an existing item, or gives undefined if it must read first. What can be sent blind is;
 * the rest is worked out from the item that was read, and written on condition that it has not changed.
 */
export function planUpdate(write: Write, found: Found | undefined, atomic: boolean): (Planned & Draft) | undefined {
  const { entity, changes = new Map<string, Change[]>() } = write;
  const current = found?.item;
  const known = new Set(Object.keys(write.fields));
  // On the paths of every call, spreads give way to Object.assign and loops, which are several times faster.
  const draft: Draft = { after: Object.assign({}, write.fields, write.key), known, edits: [], assumptions: [] };
  const toRead = new Set<string>();
  const read = (attributes: readonly string[]): void => {
    for (const attribute of attributes) toRead.add(attribute);
  };
  const isAffected = ({ dependsOn }: { dependsOn: readonly string[] }): boolean =>
    dependsOn.some((it) => changes.has(it));

  const blinds = new Map<string, ReturnType<typeof blindChange>[]>();
  let partial = 0;
  for (const list of changes.values()) if (!isWhole(list[0] as Change)) partial += list.length;
  const crowded = partial > MAX_BLIND_CHANGES;
  for (const [attribute, list] of changes) {
    const first = list[0] as Change;
    if (isWhole(first)) {
      known.add(attribute);
      if (first.value) draft.after[attribute] = first.value;
      continue;
    }
    const blind = list.map((change) => blindChange(change, atomic && change.target.top !== entity.version));
    const repeatsPath = list.length > 1 && new Set(list.map(({ target }) => target.path.join())).size < list.length;
    if (crowded || repeatsPath || blind.some((it) => !it || (current && !evaluate(it.assumes, current))))
      toRead.add(attribute);
    blinds.set(attribute, blind);
  }
  const groups = entity.groups.filter(isAffected).filter((group) => {
    const edits = groupEdits(write, group, draft);
    if (edits) draft.edits.push(...edits);
    else if (found || !updateGroupInPart(write, group, draft)) return true;
    return false;
  });
  for (const group of groups) read(group.dependsOn.filter((attribute) => !known.has(attribute)));
  const uniques = entity.uniques.filter(isAffected);
  for (const unique of uniques) read(unique.dependsOn);
  // A transaction returns no item, so the result has to be known beforehand.
  const wholeItem = atomic ? write.returnItem : uniques.length > 0;
  if (wholeItem) read(resultAttributes(entity));
  if (entity.root.checks.length && changes.size) read(fieldAttributes(entity));

  if (toRead.size || wholeItem) {
    if (!current) return undefined;
    // The result is worked out too, so nothing that the update changes may go unguarded.
    if (wholeItem) read([...blinds.keys()]);
    resolveAttributes(write, current, wholeItem ? new Set(fieldAttributes(entity)) : toRead, draft);
    draft.assumptions.push(stillAsRead(write, { item: current }, toRead));
    for (const group of groups) draft.edits.push(...(groupEdits(write, group, draft) as Edit[]));
  }
  for (const [attribute, list] of changes) {
    if (known.has(attribute)) draft.edits.push(assign(attribute, draft.after[attribute]));
    else {
      checkFieldKeys(entity, list[0]?.value ? { [attribute]: list[0].value } : {});
      for (const blind of blinds.get(attribute) ?? []) {
        draft.edits.push(blind?.edit as Edit);
        draft.assumptions.push(blind?.assumes as Condition);
      }
    }
  }
  checkFieldKeys(entity, draft.after);
  const stamps = entity.layout?.stamps?.(new Date(write.now)).updated;
  for (const name in stamps) draft.edits.push(assign(name, stamps[name]));
  const unconditional = write.condition === undefined && write.version === undefined && !draft.assumptions.length;
  const guards = uniques.length ? guardChanges(entity, current, draft.after, uniques) : undefined;
  return {
    after: draft.after,
    known,
    edits: draft.edits,
    assumptions: draft.assumptions,
    claims: guards?.claims,
    releases: guards?.releases,
    operation: atomic && draft.edits.length === 0 ? "ConditionCheck" : "Update",
    condition: and([preconditionOf(write, true), ...draft.assumptions]),
    item: wholeItem ? draft.after : undefined,
    repeatable: unconditional,
    needsOnlyItem: unconditional,
  };
}
