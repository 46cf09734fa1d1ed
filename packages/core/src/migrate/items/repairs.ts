// The writes of a backfill. Each holds only while all that it was worked out from is as it was read.

import { randomUUID } from "node:crypto";
import { absent, and, unchanged } from "../../expression/condition.js";
import type { Edit } from "../../expression/render-update.js";
import type { Guard } from "../../item/guards.js";
import type { Entity } from "../../model/entity-model.js";
import { type GuardAction, guardItem } from "../../plan/guard-actions.js";
import { fieldAttributes, isLive, stillAsRead } from "../../plan/preconditions.js";
import type { Planned, Write } from "../../plan/write.js";
import { type Request, singleRequest, transactionRequest } from "../../plan/write-request.js";
import { attributeOf, type Stored, type Value } from "../../values/value.js";
import type { Scope } from "../session.js";
import type { ExaminedItem } from "./examine.js";

/** What to change about an item. */
interface ItemRepair {
  /** Undefined removes the attribute. */
  readonly values: ReadonlyMap<string, Value | undefined>;
  readonly isRewrite: boolean;
  readonly guards: readonly GuardRepair[];
}

/** To adopt is to put the item's name on another library's guard, which names no owner. */
export interface GuardRepair {
  readonly action: "claim" | "adopt" | "release";
  readonly guard: Guard;
}

/** A guard whose owner is gone, or no longer has the value. */
export interface Orphan {
  readonly guard: Stored;
  readonly owner: Stored;
  /** The owner as it was read, if there is one. */
  readonly found?: { readonly entity: Entity; readonly attributes: Stored };
}

function writeOf({ subject, runtime }: Scope, entity: Entity, key: Stored): Write {
  const terms = { condition: undefined, version: undefined };
  return { kind: "update", entity, subject, key, fields: key, now: runtime.now(), ...terms };
}

function transaction({ runtime }: Scope, write: Write, planned: Planned, guards: readonly GuardAction[]): Request {
  const items = guards.map((action) => guardItem(action, runtime.nameOf));
  const request = transactionRequest([write], [planned], items, runtime.nameOf);
  request.input.ClientRequestToken = randomUUID();
  return request;
}

/** Some attributes, those that any of them is computed from, and the index keys that stand for any of these. */
function withInputs(entity: Entity, attributes: readonly string[]): string[] {
  const inputs = entity.computed.flatMap((it) => (attributes.includes(it.property.attribute) ? it.inputs : []));
  const all = [...attributes, ...inputs.map(({ attribute }) => attribute)];
  return all.concat(entity.layout.items.indexOnly?.keysHolding(entity, all) ?? []);
}

/** A rewrite may have looked at anything. Keys and guards hang on their inputs alone, so other writes may go on. */
function reliedOn({ entity, stored }: ExaminedItem, { values, isRewrite, guards }: ItemRepair): string[] {
  const groups = entity.groups.filter(({ attributes }) => attributes.some(({ name }) => values.has(name)));
  const attributes = [
    ...values.keys(),
    ...Object.keys(entity.markers),
    ...groups.flatMap(({ dependsOn, attributes }) => [...dependsOn, ...attributes.map(({ name }) => name)]),
    ...guards.flatMap(({ guard }) => guard.unique.dependsOn.concat(entity.ttl?.attribute ?? [])),
    ...(isRewrite ? [...fieldAttributes(entity), ...Object.keys(stored.attributes)] : []),
  ];
  return withInputs(entity, attributes).filter((name) => !entity.table.primary.keyAttributes.includes(name));
}

export function repairRequest(scope: Scope, item: ExaminedItem, repair: ItemRepair): Request {
  const write = writeOf(scope, item.entity, item.key);
  const { attributes: stored } = item.stored;
  const edits = [...repair.values].map(
    ([name, value]): Edit => (value ? { action: "set", path: [name], value } : { action: "REMOVE", path: [name] }),
  );
  // stillAsRead takes the fields of the primary key as given, but a rewrite can mend one.
  const mended = item.entity.keyProperties.filter(({ attribute }) => repair.values.has(attribute));
  const condition = and([
    isLive(write),
    stillAsRead(item.entity, stored, reliedOn(item, repair)),
    ...mended.map(({ attribute }) => unchanged(attribute, attributeOf(stored, attribute))),
  ]);
  const planned: Planned = { kind: "send", operation: edits.length ? "Update" : "ConditionCheck", edits, condition };
  const guards = repair.guards.map(({ action, guard }) => ({
    guard,
    claimedBy: action === "release" ? undefined : write,
    releasedBy: action === "claim" ? undefined : write,
  }));
  if (guards.length) return transaction(scope, write, planned, guards);
  const request = singleRequest(write, planned, scope.runtime.nameOf);
  request.input.ReturnValues = "NONE";
  return request;
}

export function releaseRequest(scope: Scope, { guard, owner, found }: Orphan): Request {
  const write = writeOf(scope, found?.entity ?? (scope.entities[0] as Entity), owner);
  const { entity } = write;
  const inputs = withInputs(
    entity,
    entity.uniques.flatMap(({ dependsOn }) => dependsOn),
  ).concat(entity.ttl?.attribute ?? []);
  const condition = found
    ? and([...new Set(inputs)].map((name) => unchanged(name, attributeOf(found.attributes, name))))
    : absent([scope.table.primary.partition[0] as string]);
  // The unique value may no longer be declared, and a release needs only the guard's key.
  const release = { guard: { key: guard } as Guard, releasedBy: write };
  return transaction(scope, write, { kind: "send", operation: "ConditionCheck", condition }, [release]);
}
