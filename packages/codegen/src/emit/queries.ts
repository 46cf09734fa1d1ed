import type { Member } from "#core/fields/field.js";
import type { AccessPattern } from "#core/model/entity-model.js";
import type { Value } from "#core/values/value.js";
import type { Slot } from "../load/shape.js";
import { code, literal, pascalCase } from "../text.js";
import { declareFilter } from "./filters.js";
import { describeWhen, joinDocs, queryFacts } from "./hover.js";
import { declareArguments } from "./key-arguments.js";
import type { MethodLine, PropertyLine } from "./module.js";
import { propertyOf, type Scope } from "./scope.js";

/** The type of a field that `when` fixes to this value. */
function fixedType({ types }: Scope, slot: Slot, stored: Value): string {
  if (stored.NULL) return "null";
  const { shape, reference } = slot;
  const number = stored.N === undefined ? undefined : Number(stored.N);
  const plain = stored.S ?? stored.BOOL ?? number;
  if (shape.kind === "enum") {
    const value = shape.values.find((it) => it === plain || (typeof it === "bigint" && String(it) === stored.N));
    if (value !== undefined)
      return reference ? `Extract<${types.present(slot)}, ${literal(value)}>` : types.branded(slot, literal(value));
  }
  return !reference && plain !== undefined && shape.kind === typeof plain
    ? types.branded(slot, literal(plain))
    : types.present(slot);
}

/** What being in the index says about a field, if it says anything. */
function narrowedLine(scope: Scope, { membership, fixed }: AccessPattern, member: Member): PropertyLine | undefined {
  const { name, slot, doc } = propertyOf(scope, member);
  if (Object.hasOwn(fixed, member.attribute))
    return { name, doc, type: fixedType(scope, slot, fixed[member.attribute] as Value) };
  const promised = membership.inputs.includes(member) && (slot.optional || slot.nullable);
  return promised ? { name, doc, type: scope.types.present(slot) } : undefined;
}

/** The type of a query's results, which is the item's own where they are the same. */
export function rowType(scope: Scope, pattern: AccessPattern): string {
  const { module, entity, item, described, rows, types } = scope;
  let row = rows.get(pattern);
  if (row) return row;
  const narrowed = new Map(pattern.returns.map((member) => [member.name, narrowedLine(scope, pattern, member)]));
  const rest = pattern.index.projection === "all" ? described.shape.rest : undefined;
  const whole = narrowed.size === entity.object.members.length && rest === described.shape.rest;
  if (whole && ![...narrowed.values()].some(Boolean)) row = item;
  else {
    const name = module.names.claim(`${item}${pascalCase(pattern.name)}Row`);
    row = module.interface(name, `A result of ${code(`${entity.name}.query.${pattern.name}`)}.`, () => {
      const properties = described.shape.properties.filter((it) => narrowed.has(it.name));
      const lines = types.properties({ kind: "object", properties, rest }, "output", item);
      return { properties: lines.map((line) => (!line.pattern && narrowed.get(line.name)) || line) };
    });
  }
  rows.set(pattern, row);
  return row;
}

function sparseFacts({ entity }: Scope, { name, membership }: AccessPattern): string[] {
  const { when } = entity.declaration.queries?.[name] ?? {};
  const needed = membership.inputs.filter(({ field }) => field.optional || field.nullable).map((it) => code(it.name));
  return [
    ...(when ? [`Only items where: ${describeWhen(when)}`] : []),
    ...(needed.length ? [`Only items that have: ${needed.join(", ")}`] : []),
  ];
}

/** The signatures of one query: a second, with `hydrate`, where its index holds only a part of each item. */
export function queryMethods(scope: Scope, pattern: AccessPattern): MethodLine[] {
  const { module, entity, item, names, described } = scope;
  const { name, index, filterable } = pattern;
  const base = item + pascalCase(name);
  const call = code(`${entity.name}.query.${name}`);
  const args = declareArguments(scope, base, `The key that ${call} takes.`, pattern);
  const row = rowType(scope, pattern);
  const filter =
    filterable.length === entity.object.members.length - entity.keyOnly.length
      ? names.Filter
      : declareFilter(scope, module.names.claim(`${base}Filter`), `What ${call} can filter on.`, filterable);
  const options = module.apply("QueryOptions", filter, "Name", ...(index.scope === "global" ? ["false"] : []));
  const doc = joinDocs(
    described.queryDocs.get(name),
    queryFacts(entity.table.name, index, pattern, sparseFacts(scope, pattern)),
  );
  const partial = index.projection !== "all";
  const fetches = partial && index.scope === "local" && row !== item;
  const selects = fetches ? item : row;
  const plain: MethodLine = {
    name,
    doc,
    selects,
    parameters: [args, { name: "options", type: options, optional: true }],
    returns: module.apply(
      "Query",
      module.apply("Selected", ...(fetches ? [`${item} & ${row}`, "Name", row] : [row, "Name"])),
    ),
  };
  if (!partial) return [plain];
  const hydrated: MethodLine = {
    name,
    doc: joinDocs(doc, "With `hydrate`, each whole item is then fetched from the table."),
    selects: item,
    parameters: [
      { name: "args", type: args.optional ? `${args.type} | undefined` : args.type },
      { name: "options", type: `${options} & ${module.use("Hydrate")}` },
    ],
    returns: module.apply("Query", module.apply("Selected", item, "Name")),
  };
  return [hydrated, plain];
}
