import { checkNames, invalidModel } from "../errors.js";
import { scalarOf } from "../fields/field.js";
import { describeKey } from "./collisions.js";
import type { AccessPattern, Entity, KeyAttribute, Template } from "./entity-model.js";
import type { Index } from "./table.js";

/** One entity of a collection. */
export interface CollectionMember {
  /** Its property in the results. */
  readonly label: string;
  readonly entity: Entity;
  readonly pattern: AccessPattern;
}

/** Several entities that one query reads. */
export interface Collection {
  readonly kind: "sparsely.collection";
  readonly name: string;
  readonly index: Index;
  readonly members: readonly CollectionMember[];
  readonly partition: readonly KeyAttribute[];
  /** The start of the sort key that all members share. */
  readonly sort: readonly KeyAttribute[];
}

/**
 * Declares a query that reads several entities from one partition.
 *
 * @example
 * const account = collection("account", { Customer, Order });
 */
export function collection(
  name: string,
  entities: Readonly<Record<string, Entity>>,
  options: { readonly index?: string } = {},
): Collection {
  const subject = `Collection "${name}"`;
  checkNames(options, ["index"], subject, invalidModel);
  const members = Object.entries(Array.isArray(entities) ? {} : (entities ?? {})).map(
    ([label, entity]): CollectionMember => {
      if (entity?.kind !== "sparsely.entity") throw invalidModel(`${subject}: ${label} is not an entity.`);
      const pattern =
        options.index === undefined
          ? primaryPattern(entity)
          : [...entity.queries.values()].find(({ index }) => index.name === options.index);
      if (!pattern)
        throw invalidModel(`${subject}: ${entity.name} is not in index "${options.index}". Give it a query there.`);
      return { label, entity, pattern };
    },
  );
  const [first] = members;
  if (!first || !name) throw invalidModel(`${subject}: give it a name and entities, as in { Customer, Order }.`);
  const { index, partition } = first.pattern;
  for (const { entity, pattern } of members) {
    if (pattern.index !== index || pattern.partition.map(shapeOf).join() !== partition.map(shapeOf).join()) {
      const [ours, theirs] = [partition, pattern.partition].map((key) => key.map(describeKey).join(" / "));
      throw invalidModel(
        `${subject}: ${first.entity.name} (${ours}) and ${entity.name} (${theirs}) are in different partitions. ` +
          "Give them one table, and the same partition template with the same types.",
      );
    }
  }
  const sort: KeyAttribute[] = [];
  for (const at of index.sort.keys()) {
    const attributes = members.map(({ pattern }) => pattern.sort[at] as KeyAttribute);
    const same = new Set(attributes.map(shapeOf)).size === 1;
    if (same) sort.push(attributes[0] as KeyAttribute);
    else if (attributes.every(({ template }) => template)) sort.push(sharedStart(attributes));
    if (!same) break;
  }
  return { kind: "sparsely.collection", name, index, members, partition, sort };
}

/** The way to an entity's items through the table's own key. */
export function primaryPattern({ table, key, object, keyOnly }: Entity): AccessPattern {
  return {
    name: "",
    index: table.primary,
    partition: key.slice(0, 1),
    sort: key.slice(1),
    membership: { inputs: [], when: true, dependsOn: [] },
    fixed: {},
    returns: object.members,
    filterable: object.members.filter((member) => !keyOnly.includes(member)),
  };
}

function inputAt({ members }: KeyAttribute, at: number): string | undefined {
  const member = members[at];
  return member && `${member.name}:${scalarOf(member.field)}`;
}

function shapeOf(attribute: KeyAttribute): string {
  const { template, members } = attribute;
  return JSON.stringify([template?.literals, template?.shards, members.map((_, at) => inputAt(attribute, at))]);
}

/** The longest template that every one of these begins with. */
function sharedStart(attributes: readonly KeyAttribute[]): KeyAttribute {
  const first = attributes[0] as KeyAttribute;
  const template = first.template as Template;
  const literalsAt = (at: number): string[] => attributes.map((it) => it.template?.literals[at] as string);
  let count = 0;
  while (
    inputAt(first, count) &&
    new Set(literalsAt(count)).size === 1 &&
    attributes.every((it) => inputAt(it, count) === inputAt(first, count))
  ) {
    count++;
  }
  const tail = [...(template.literals[count] as string)];
  while (!literalsAt(count).every((literal) => literal.startsWith(tail.join("")))) tail.pop();
  const literals = [...template.literals.slice(0, count), tail.join("")];
  return {
    ...first,
    members: first.members.slice(0, count),
    template: { ...template, literals, parts: template.parts.slice(0, count), continues: true },
  };
}
