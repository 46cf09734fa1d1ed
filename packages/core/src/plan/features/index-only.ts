// A plan treats a field that is stored only in index keys as an attribute. This puts it in terms of those keys.
import { and, attributesOf, mapTests, unchanged } from "../../expression/condition.js";
import { evaluate } from "../../expression/evaluate.js";
import type { Edit } from "../../expression/render-update.js";
import { type IndexOnlyField, indexOnlyFields, wouldBeLost } from "../../item/index-only.js";
import { attributeOf } from "../../values/value.js";
import { type Found, type Plan, type Planned, READ_FIRST, type Write } from "../write.js";

function editOf({ edits }: Planned, attribute: string): Edit | undefined {
  return edits?.find(({ path }) => path[0] === attribute);
}

/** Whether an update may leave a field's value in no key. */
function endangers(plan: Planned, { property, holders }: IndexOnlyField): boolean {
  const own = editOf(plan, property.attribute);
  const keys = holders.flatMap(({ key }) => editOf(plan, key.name) ?? []);
  return own?.action !== "REMOVE" && (!!own || keys.length > 0) && !keys.some(({ value }) => value);
}

function checkSurvives(plan: Planned, field: IndexOnlyField, { item = {} }: Found): void {
  const remains = field.holders.some(({ key }) => item[key.name] && !editOf(plan, key.name));
  const { attribute } = field.property;
  if (!remains && (editOf(plan, attribute) || attributeOf(item, attribute))) throw wouldBeLost(field);
}

export function withIndexOnlyFields(write: Write, plan: Planned, found: Found | undefined): Plan {
  const fields = indexOnlyFields(write.entity);
  if (fields.length === 0) return plan;
  const names = fields.map(({ property }) => property.attribute);
  // A whole item was checked when its keys were worked out.
  const isWhole = write.kind === "put" || write.kind === "create" || (!!found && !found.item);
  const endangered = isWhole ? [] : fields.filter((field) => endangers(plan, field));
  const tested = attributesOf(plan.condition);
  const relied = fields.filter((field) => endangered.includes(field) || tested.includes(field.property.attribute));
  if (relied.length > 0 && !found) return READ_FIRST;
  for (const field of endangered) checkSurvives(plan, field, found as Found);

  const item = found?.item;
  const keys = new Set(relied.flatMap(({ holders }) => holders.map(({ key }) => key.name)));
  const condition = and([
    mapTests(plan.condition, (it) => (names.includes(`${it.path[0]}`) ? !!evaluate(it, item) : it)),
    // An item that counts as gone may still have keys, and the plan's own condition demands that it is gone.
    ...(item ? [...keys].map((name) => unchanged(name, item[name])) : []),
  ]);
  // An attribute of the field's name, from another writer, would hide the new value.
  const written = names.filter((name) => isWhole || editOf(plan, name));
  const edits = plan.edits
    ?.filter(({ path }) => !names.includes(`${path[0]}`))
    .concat(written.map((name) => ({ action: "REMOVE", path: [name] })));
  return { ...plan, condition, ...(edits && { edits }), needsOnlyItem: plan.needsOnlyItem && relied.length === 0 };
}
