// The builders that `transact`, `batchWrite`, `batchGet`, `transactGet` and `explain` hand to their callbacks.
import { checkNames, invalidInput } from "../errors.js";
import type { Entity } from "../model/entity-model.js";
import { describeItemWrite, describeKeyWrite, describeTarget, type WriteTerms } from "../plan/describe-write.js";
import type { Target, Write } from "../plan/write.js";

/** A write that a builder has noted. It is checked when it is used, so that an error can name its position. */
export class Described {
  readonly entity: string;
  readonly kind: Write["kind"];
  readonly build: (now: number) => Write;

  constructor({ name }: Entity, kind: Write["kind"], build: (now: number) => Write) {
    this.entity = name;
    this.kind = kind;
    this.build = build;
  }
}

export function asDescribed(action: unknown, subject: string): Described {
  if (action instanceof Described) return action;
  const ran = action instanceof Promise ? " A call on db is no part of it, and has run on its own." : "";
  throw invalidInput(`${subject}: return what the callback's argument builds, as in tx.Order.delete(key).${ran}`);
}

export function listOf(returned: unknown, subject: string): readonly unknown[] {
  if (Array.isArray(returned)) return returned;
  throw invalidInput(`${subject}: the callback must return an array.`);
}

export function transactionWriter(entity: Entity): object {
  const note = (kind: Write["kind"], terms: WriteTerms, known: string[], build: (now: number) => Write): Described =>
    new Described(entity, kind, (now) => {
      checkNames(terms, known, `${entity.name}.${kind}, the options`);
      return build(now);
    });
  const byItem = (kind: "create" | "put", item: unknown, terms: WriteTerms = {}): Described =>
    note(kind, terms, kind === "put" ? ["if"] : [], (now) => describeItemWrite(entity, kind, item, terms, now));
  const byKey = (kind: Write["kind"], key: unknown, changes: unknown, terms: WriteTerms = {}): Described =>
    note(kind, terms, kind === "check" ? ["if", "version"] : ["if", "version", "returnItem"], (now) =>
      describeKeyWrite(entity, kind, key, changes, terms, now),
    );
  return {
    create: (item: unknown, terms?: WriteTerms) => byItem("create", item, terms),
    put: (item: unknown, terms?: WriteTerms) => byItem("put", item, terms),
    update: (key: unknown, changes: unknown, terms?: WriteTerms) => byKey("update", key, changes, terms),
    upsert: (key: unknown, changes: unknown, terms?: WriteTerms) => byKey("upsert", key, changes, terms),
    delete: (key: unknown, terms?: WriteTerms) => byKey("delete", key, undefined, terms),
    check: (key: unknown, terms?: WriteTerms) => byKey("check", key, undefined, terms),
  };
}

export function batchWriter(entity: Entity): { put(item: unknown): Described; delete(key: unknown): Described } {
  return {
    put: (item) => new Described(entity, "put", (now) => describeItemWrite(entity, "put", item, {}, now)),
    delete: (key) =>
      new Described(entity, "delete", (now) => describeKeyWrite(entity, "delete", key, undefined, {}, now)),
  };
}

export function reader(entity: Entity): { get(key: unknown): Target } {
  return { get: (key) => describeTarget(entity, key, `${entity.name}.get`) };
}

export function asTargets(returned: unknown, subject: string): Target[] {
  const targets = listOf(returned, subject) as Target[];
  if (targets.every((target) => target?.entity?.kind === "sparsely.entity")) return targets;
  throw invalidInput(
    `${subject}: return what the callback's argument builds, as in read.Order.get(key), not a call on db.`,
  );
}
