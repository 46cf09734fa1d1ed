import type { Condition } from "../expression/condition.js";
import type { DateFormat, Member } from "../fields/field.js";
import type { KeyPart } from "../fields/key-part.js";
import type { Stored, Value } from "../values/value.js";
import type { AccessPattern, Entity, KeyAttribute, Unique } from "./entity-model.js";

/** Where a template is used. */
export interface TemplatePlace {
  readonly entity: string;
  /** Undefined for the table's own key. */
  readonly index: string | undefined;
  readonly role: "partition" | "sort";
  readonly hasSortKey: boolean;
}

/** How an entity is stored, where that is not Sparsely's own way. `sparsely/layouts` has presets. */
export interface Layout {
  /** Identifies the layout with its settings. It is recorded in the lock file. */
  readonly id: string;
  /** Gives the stored template for a declared one. */
  template?(declared: string, place: TemplatePlace): string;
  /** The characters that can follow a placeholder. "#" by default. */
  readonly separators?: string;
  /** How a field is spelled inside a template. `endsKey` says that nothing follows it. */
  keyPart?(member: Member, place: TemplatePlace, endsKey: boolean): KeyPart;
  /** Holds for a row whose fields are the given ones, where its keys cannot tell, as when they are lower-cased. */
  confirmation?(keys: readonly KeyAttribute[], fields: Stored): Condition;
  /** Gives a function that is shown a query's rows in turn, and throws if their keys cannot answer it. */
  rowCheck?(entity: Entity, query: AccessPattern, subject: string, needsOrder: boolean): (row: Stored) => void;
  /** The item that reserves a unique value, where the other library has its own. */
  guard?(entity: string, unique: Unique, values: readonly Value[]): { key: readonly string[]; attributes: Stored };
  /** Whether a row is the other library's own housekeeping. */
  ignores?(row: Stored): boolean;
  /** The attribute name of each field that is not stored under its own. */
  readonly attributes?: Readonly<Record<string, string>>;
  /** Fields of the primary key that are stored nowhere else. */
  readonly keyOnly?: readonly string[];
  /** Constant attributes that every item of the entity carries, and is recognised by. */
  markers?(entity: string): Readonly<Record<string, string>>;
  /** Attributes outside the schema that record when an item was created and last written. */
  stamps?(now: Date): { readonly created: Stored; readonly updated: Stored };
  /** "iso" by default. */
  readonly dates?: DateFormat;
  /** Stores bytes as base64 strings. */
  readonly base64?: boolean;
  /** Leaves out top-level attributes that are null. */
  readonly omitNulls?: boolean;
}
