import type { Condition } from "#core/expression/condition.js";
import { type Field, type FieldType, keyTypeOf } from "#core/fields/field.js";
import type { Entity, KeyAttribute } from "#core/model/entity-model.js";
import type { Model } from "#core/model/model.js";
import type { Index, Table } from "#core/model/table.js";
import type { Lock, LockedField } from "./format.js";

function sorted<T>(entries: readonly (readonly [string, T])[]): Record<string, T> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

function conditionText(condition: Condition): string {
  if (typeof condition === "boolean") return String(condition);
  if (condition.kind !== "test") return `${condition.kind}(${condition.of.map(conditionText).sort().join(", ")})`;
  const values = condition.values.map((value) => JSON.stringify(value).replaceAll('"', "'"));
  return [condition.path.join("."), condition.operator, ...(condition.operator === "IN" ? values.sort() : values)].join(
    " ",
  );
}

function whenText(when: Condition): string {
  return when === true ? "" : ` when ${conditionText(when)}`;
}

function keyText({ template, members, type }: KeyAttribute): string {
  if (!template) return `a field of type ${type}`;
  const text = template.literals.map((literal, at) => literal + (members[at] ? `{${members[at].attribute}}` : ""));
  return text.join("") + (template.shards ? ` in ${template.shards} shards` : "");
}

function indexText({ partition, sort, projection, scope }: Index): string {
  const key = [partition, sort]
    .map((names) => names.join(" + "))
    .filter(Boolean)
    .join(" / ");
  return scope === "table"
    ? key
    : `${key} projecting ${typeof projection === "string" ? projection : `[${projection.toSorted().join(", ")}]`}`;
}

function typesOf(type: FieldType): string[] {
  switch (type.kind) {
    case "enum":
      return type.values.map((value) => `${typeof value} ${value}`);
    case "date":
      return [`date as ${type.format}`];
    case "bytes":
      return [type.base64 ? "bytes as base64" : "bytes"];
    case "set":
      return [`set as ${(!type.element.nullable && keyTypeOf(type.element)) || "L"}`];
    default:
      return [type.kind];
  }
}

/** The types that a field can be stored as: codecs and unions give way to what is inside them. */
function storedOptions(field: Field, seen: Set<FieldType> = new Set()): Field[] {
  const { type } = field;
  if (type.kind !== "codec" && type.kind !== "union") return [field];
  if (seen.has(type)) return [];
  seen.add(type);
  return [field, ...(type.kind === "codec" ? [type.stored] : type.options).flatMap((it) => storedOptions(it, seen))];
}

function stepsOf(type: FieldType, above: readonly FieldType[]): [string, LockedField][] {
  const step = (name: string, field: Field | undefined): [string, LockedField][] =>
    field ? [[name, fieldOf(field, above)]] : [];
  switch (type.kind) {
    case "object":
      return [
        ...type.members.map(({ name, attribute, field, fallback }): [string, LockedField] => [
          `.${attribute}`,
          {
            ...(name !== attribute && { name }),
            ...fieldOf(field, above),
            ...(!field.optional && !fallback() && { required: true }),
          },
        ]),
        ...step(".*", type.rest),
      ];
    case "tuple":
      return [
        ...type.elements.map((it, at): [string, LockedField] => [
          `[${at}]`,
          { ...fieldOf(it, above), required: !it.optional },
        ]),
        ...step("[]", type.rest),
      ];
    case "record":
      return [...step(".*", type.element), ...step(" (key)", type.key)];
    default:
      return "element" in type ? step("[]", type.element) : [];
  }
}

function tagOf(type: FieldType): string | undefined {
  const tags = (type.kind === "object" ? type.members : []).flatMap(({ attribute, field }) =>
    field.type.kind === "enum" && field.type.values.length === 1 ? [`${attribute}=${field.type.values[0]}`] : [],
  );
  return tags[0];
}

function fieldOf(field: Field, above: readonly FieldType[]): LockedField {
  const all = storedOptions(field);
  const options = all.map(({ type }) => type).filter(({ kind }) => kind !== "codec" && kind !== "union");
  const types = [...new Set([...options.flatMap(typesOf), ...(all.some((it) => it.nullable) ? ["null"] : [])])].sort();
  // A recursive type is recorded where it first appears.
  const steps = options
    .filter((type) => !above.includes(type))
    .flatMap((type): [string, LockedField][] => {
      const own = stepsOf(type, [...above, ...options]);
      const alike = options.filter(({ kind }) => kind === type.kind);
      if (alike.length === 1 || !own.length) return own;
      const tag = tagOf(type);
      const distinct = tag && alike.filter((it) => tagOf(it) === tag).length === 1;
      return [
        [`|${distinct ? tag : `${type.kind} ${alike.indexOf(type)}`}`, { types: typesOf(type), inside: sorted(own) }],
      ];
    });
  return steps.length ? { types, inside: sorted(steps) } : { types };
}

function tableOf({ primary, indexes }: Table): Lock["tables"][string] {
  const of = (scope: Index["scope"]): Record<string, string> =>
    sorted([...indexes].filter(([, it]) => it.scope === scope).map(([name, it]) => [name, indexText(it)]));
  return { key: indexText(primary), globalIndexes: of("global"), localIndexes: of("local") };
}

function entityOf({ table, layout, key, groups, uniques, root }: Entity): Lock["entities"][string] {
  return {
    table: table.name,
    layout: layout?.id ?? "sparsely",
    key: sorted(key.map((attribute) => [attribute.name, keyText(attribute)])),
    indexKeys: sorted(
      groups.flatMap(({ attributes, when }) =>
        attributes.map((it) => [it.name, keyText(it) + whenText(when)] as const),
      ),
    ),
    uniques: sorted(
      uniques.map(({ name, inputs, ignoreCase, when }) => [
        name,
        inputs.map((it) => it.attribute).join(" + ") + (ignoreCase ? " ignoring case" : "") + whenText(when),
      ]),
    ),
    item: fieldOf(root, []),
  };
}

/** All of a model that stored items depend on. The order of declarations does not show in it. */
export function lockOf({ tables, entities }: Model): Lock {
  return {
    version: 1,
    tables: sorted(tables.map((table) => [table.name, tableOf(table)])),
    entities: sorted(entities.map((entity) => [entity.name, entityOf(entity)])),
  };
}
