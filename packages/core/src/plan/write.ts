import type { FailedAction } from "../errors.js";
import type { Condition } from "../expression/condition.js";
import type { FieldPath } from "../expression/field-path.js";
import type { Edits } from "../expression/render-update.js";
import type { Property } from "../fields/field.js";
import type { Entity } from "../model/entity-model.js";
import type { Table } from "../model/table.js";
import type { Plain, Stored, Value } from "../values/value.js";
import type { GuardChanges } from "./features/feature.js";

/** One entry of an update. */
export interface FieldChange {
  readonly operator: "set" | "setIfAbsent" | "add" | "append" | "prepend" | "delete" | "remove";
  readonly target: FieldPath;
  readonly value?: Value;
  /** What a sum starts from where no number is stored, in place of the field's default. */
  readonly start?: Value | undefined;
}

/** An update's entries, by top-level attribute. */
export type Changes = ReadonlyMap<string, readonly FieldChange[]>;

/** The item that a call is about. */
export interface Target {
  readonly entity: Entity;
  /** Names the call in messages, such as "Order.update". */
  readonly subject: string;
  /** The primary key's attributes. */
  readonly key: Stored;
  /** The stored fields that the key is made of, and perhaps more. */
  readonly fields: Stored;
  /** What the caller gave to compute those from, which an upsert creates the item with. */
  readonly inputs?: Stored | undefined;
}

/** A write as the caller described it: validated and encoded, and not yet a request. */
export interface Write extends Target {
  readonly kind: FailedAction["kind"];
  /** Its place in the list that a transaction's callback returned. */
  readonly position?: number;
  readonly now: number;
  /** The caller's `if`. */
  readonly condition: Condition | undefined;
  /** The version that the item must have. */
  readonly version: number | undefined;
  /** The item that is its result. Without it, there is none. */
  readonly returning?: "new" | "old" | "none" | undefined;
  /** What `beforeWrite` returned for it, which goes in the same transaction. */
  readonly added?: readonly Write[];
  /** It is one of those. */
  readonly isAdded?: boolean;
  /** For create and put, whose `fields` are the whole item: what the schema made of it. */
  readonly data?: Plain;
  /** The readonly fields that a put was given, and so must find unchanged. */
  readonly givenReadonly?: readonly Property[];
  /** A put replaces the stored item whole, with the attributes of other writers. */
  readonly replace?: boolean | undefined;
  /** For update and upsert. */
  readonly changes?: Changes;
  /** The attributes that some of the changes were worked out from, which must stay as they were read. */
  readonly reads?: readonly string[];
}

/** What a read found at a write's key. An expired item counts as none. */
export interface Found {
  readonly item: Stored | undefined;
  /** A condition failed and no item came back, which on some endpoints does not mean that there is none. */
  readonly guessed?: boolean;
}

/** What a planner says of a write: that it must read the item first, or what to send. */
export type Plan = ReadFirst | Planned;

export interface ReadFirst {
  readonly kind: "read";
}

export const READ_FIRST: ReadFirst = { kind: "read" };

/** What to send for a write. */
export interface Planned {
  readonly kind: "send";
  readonly operation: "Put" | "Update" | "Delete" | "ConditionCheck";
  readonly edits?: Edits;
  readonly condition: Condition;
  /** The item that a put writes, or that a plan which has read knows will result or be deleted. */
  readonly item?: Stored | undefined;
  readonly guards?: GuardChanges | undefined;
  /** It can fail for no reason but that the item is missing. */
  readonly needsOnlyItem?: boolean;
}

/** Gives a table's real name. */
export type TableNamer = (table: Table) => string;
