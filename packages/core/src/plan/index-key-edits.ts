// Keeps an item's index keys in step with an update, from as much of the new item as is known.

import { type Condition, exists } from "../expression/condition.js";
import type { Edit } from "../expression/render-update.js";
import { mayBeAbsent } from "../fields/field.js";
import { applies, indexKeyValue } from "../item/keys.js";
import type { Entity, KeyAttribute, KeyGroup } from "../model/entity-model.js";
import type { Stored, Value } from "../values/value.js";
import type { Changed } from "./features/feature.js";

/** The item that an update leaves, as far as it is known. */
export interface Outcome {
  readonly after: Stored;
  /** The attributes whose new value, or absence, is known. */
  readonly known: ReadonlySet<string>;
  /** The attributes that the update changes. */
  readonly changed: Changed & { keys(): Iterable<string> };
}

export function assign(attribute: string, value: Value | undefined): Edit {
  return value ? { action: "set", path: [attribute], value } : { action: "REMOVE", path: [attribute] };
}

export function isAffected({ dependsOn }: Pick<KeyGroup, "dependsOn">, changed: Changed): boolean {
  return dependsOn.some((attribute) => changed.has(attribute));
}

/** Whether the new item is in the index. Undefined if that hangs on what is not known. */
export function isInIndex(group: KeyGroup, { after, known }: Outcome): boolean | undefined {
  return applies(group, after, (attribute) => known.has(attribute));
}

function isStale({ properties }: KeyAttribute, { changed }: Outcome): boolean {
  return properties.some(({ attribute }) => changed.has(attribute));
}

/** Where every item is in the index, a key whose inputs do not change can stay as it is, unread. */
export function canUpdateInPart(group: KeyGroup, outcome: Outcome): boolean {
  if (group.when !== true || group.inputs.some(mayBeAbsent)) return false;
  return group.attributes.every(
    (key) => !isStale(key, outcome) || key.properties.every(({ attribute }) => outcome.known.has(attribute)),
  );
}

/** The edits of an index's keys. Where too little is known to tell if the item is in it, they assume that it is. */
export function indexKeyEdits(
  entity: Entity,
  group: KeyGroup,
  outcome: Outcome,
): { edits: Edit[]; assumptions: Condition[] } {
  const inIndex = isInIndex(group, outcome);
  const edits: Edit[] = [];
  const assumptions: Condition[] = [];
  for (const key of group.attributes) {
    if (inIndex === undefined && !isStale(key, outcome)) assumptions.push(exists([key.name]));
    else edits.push(assign(key.name, inIndex === false ? undefined : indexKeyValue(entity, key, outcome.after)));
  }
  return { edits, assumptions };
}
