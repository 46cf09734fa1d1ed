import { asInput, isExpired, readItem } from "../codec/item.js";
import { owns, readKeys } from "../codec/keys.js";
import { checkCount, invalidInput } from "../errors.js";
import { and, type Condition, test } from "../expression/condition.js";
import { evaluate } from "../expression/evaluate.js";
import { type Input, render } from "../expression/render.js";
import type { Member } from "../fields/field.js";
import type { Collection, CollectionMember } from "../model/collection.js";
import type { Entity } from "../model/entity-model.js";
import { type Index, projects } from "../model/table.js";
import type { Plain, Stored } from "../values/value.js";
import { conditionOn } from "./describe-write.js";
import { keyRange } from "./key-range.js";

/** The options of a read that shape its requests. */
export interface ReadTerms {
  readonly where?: unknown;
  readonly select?: unknown;
  readonly order?: unknown;
  readonly consistent?: boolean | undefined;
  readonly hydrate?: boolean;
  readonly segments?: number | undefined;
}

/** One run of rows: a shard of a query, or a segment of a scan. */
export interface StreamPlan {
  readonly input: Input;
  /** The attributes that all its rows share. */
  readonly partition: Stored;
  /** What a row of it meets. */
  readonly key: Condition;
}

/** What to send for a query or a scan, and what to make of the rows. */
export interface ReadPlan {
  readonly operation: "Query" | "Scan";
  readonly index: Index;
  /** Any entity of the read, for its table and the types of its keys. */
  readonly entity: Entity;
  readonly streams: readonly StreamPlan[];
  readonly descending: boolean;
  readonly filter: Condition;
  /** The rows are only pointers, to items that are then fetched from the table. */
  readonly fetches: boolean;
  /** The member that a row belongs to, if the read should return it. */
  memberOf(row: Stored): CollectionMember | undefined;
  decode(member: CollectionMember, row: Stored): Plain;
}

/** What a query reads: one entity's access pattern, or a collection. */
export type Source = Pick<Collection, "index" | "members" | "partition" | "sort">;

/** When and where a read runs. `counting` leaves out everything but the keys. */
export interface ReadContext {
  readonly subject: string;
  readonly tableName: string;
  readonly now: number;
  readonly counting: boolean;
}

type Decoder = (row: Stored) => Plain;

export function selectedMembers(
  entity: Entity,
  select: unknown,
  subject: string,
  available: readonly Member[],
): Member[] {
  if (!Array.isArray(select) || !select.length) throw invalidInput(`${subject}: select takes an array of field names.`);
  return select.map((name) => {
    const member = entity.object.byName.get(name);
    if (member && available.includes(member)) return member;
    const names = available.map((it) => it.name).join(", ");
    throw invalidInput(`${subject}: cannot select "${name}". Choose from ${names}${member ? ", or hydrate" : ""}.`);
  });
}

/** The attributes to ask for: those of the members, and those that tell whose a row is and whether it is live. */
export function projectionOf(entity: Entity, index: Index, members: readonly Member[]): string[] {
  const inputs = entity.layout ? [...entity.keyAttributes.values()].flatMap((key) => key.members) : [];
  const fields = [...inputs, entity.ttl ?? []].flat().map((member) => member.attribute);
  const telling = [...Object.keys(entity.markers), ...fields].filter((it) => projects(index, it));
  return [...index.keyAttributes, ...telling, ...members.map((member) => member.attribute)];
}

export function planQuery(source: Source, given: unknown, terms: ReadTerms, context: ReadContext): ReadPlan {
  const { index, members } = source;
  const { entity, pattern } = members[0] as CollectionMember;
  const { subject } = context;
  if (terms.consistent && index.scope === "global") {
    throw invalidInput(`${subject}: "${index.name}" is a global index, which DynamoDB cannot read consistently.`);
  }
  if (terms.order !== undefined && !/^(asc|desc|stored)$/.test(`${terms.order}`)) {
    throw invalidInput(`${subject}: order is "asc" or "desc".`);
  }
  const range = asInput(subject, () =>
    keyRange(source, given ?? {}, subject, terms.order !== "stored" && !context.counting),
  );
  const filter = terms.where === undefined || conditionOn(entity, terms.where, `${subject}, where`, pattern);
  const partial = index.projection !== "all" && !context.counting;
  const reachable = terms.hydrate || index.scope === "local" ? entity.object.members : pattern.returns;
  const selected = terms.select === undefined ? undefined : selectedMembers(entity, terms.select, subject, reachable);
  const fetches = partial && !!terms.hydrate && index.scope === "global";
  const whole = !partial || (!!terms.hydrate && (fetches || !selected));

  const base: Input = { TableName: context.tableName };
  if (index.name) base.IndexName = index.name;
  if (terms.consistent) base.ConsistentRead = true;
  if (terms.order === "desc") base.ScanIndexForward = false;
  if (partial && whole && !fetches) base.Select = "ALL_ATTRIBUTES";
  // What the keys spell out need not be asked for, which on a local index would fetch it from the table.
  const asked = context.counting
    ? []
    : selected?.filter((it) => projects(index, it.attribute) || !pattern.returns.includes(it));
  const projection = asked && !fetches ? members.flatMap((it) => projectionOf(it.entity, index, asked)) : undefined;
  const streams = range.partitions.map((partition): StreamPlan => {
    const key = and([...Object.entries(partition).map(([name, value]) => test([name], "=", value)), range.sort]);
    return { partition, key, input: render(Object.assign({}, base), { key, filter, projection }) };
  });
  const confirmed = entity.layout?.confirmation?.([...source.partition, ...source.sort], range.fields) ?? true;
  const decoders = members.map(({ entity: owner, pattern: own }): Decoder => {
    const check = owner.layout?.rowCheck?.(owner, own, subject, terms.order !== "stored" && members.length === 1);
    const keys = whole ? undefined : [...own.partition, ...own.sort, ...owner.key];
    return (row) => {
      check?.(row);
      return keys
        ? readItem(owner, readKeys(keys, row, own.fixed), selected ?? own.returns)
        : readItem(owner, row, selected);
    };
  });
  return {
    operation: "Query",
    index,
    entity,
    streams: range.sort && filter ? streams : [],
    descending: terms.order === "desc",
    filter,
    fetches,
    memberOf: (row) =>
      range.keeps?.(row) === false || !evaluate(confirmed, row) ? undefined : memberOf(members, row, context.now),
    decode: (member, row) => (decoders[members.indexOf(member)] as Decoder)(row),
  };
}

export function planScan(member: CollectionMember, terms: ReadTerms, context: ReadContext): ReadPlan {
  const { entity } = member;
  const { subject } = context;
  const { segments = 1 } = terms;
  const index = entity.table.primary;
  checkCount(segments, `${subject}: segments`, 1000);
  const where = terms.where === undefined || conditionOn(entity, terms.where, `${subject}, where`);
  const selected =
    terms.select === undefined ? undefined : selectedMembers(entity, terms.select, subject, entity.object.members);
  const asked = context.counting ? [] : selected;
  // Other entities' items are paid for either way, but need not cross the network.
  const prefixes = entity.key.map(({ name, template }) => {
    const S = template?.literals[0];
    return !S || test([name], "begins_with", { S });
  });
  const filter = and([...prefixes, where]);
  const input = render(
    { TableName: context.tableName },
    { filter, projection: asked && projectionOf(entity, index, asked) },
  );
  if (terms.consistent) input.ConsistentRead = true;
  return {
    operation: "Scan",
    index,
    entity,
    streams: Array.from({ length: filter ? segments : 0 }, (_, Segment) => ({
      input: segments > 1 ? { ...input, Segment, TotalSegments: segments } : input,
      partition: {},
      key: true,
    })),
    descending: false,
    filter,
    fetches: false,
    memberOf: (row) => memberOf([member], row, context.now),
    decode: (_, row) => readItem(entity, row, selected),
  };
}

function memberOf(members: readonly CollectionMember[], row: Stored, now: number): CollectionMember | undefined {
  for (const member of members) {
    if (owns(member.entity, row)) return isExpired(member.entity, row, now) ? undefined : member;
  }
  return undefined;
}
