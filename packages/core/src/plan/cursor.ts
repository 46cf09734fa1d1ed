import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { fitsKey } from "../codec/keys.js";
import { SparselyError } from "../errors.js";
import type { Condition } from "../expression/condition.js";
import { evaluate } from "../expression/evaluate.js";
import type { KeyAttribute } from "../model/entity-model.js";
import { equalValues, type Stored, scalarText, type Value } from "../values/value.js";
import type { ReadPlan, StreamPlan } from "./plan-read.js";

/** Where a stream stands: after a row, at its start, or at its end. */
export type Position = Stored | "start" | "end";

export interface Cursor {
  /** It leads to the page before. */
  readonly backward: boolean;
  readonly positions: readonly Position[];
}

/** What a cursor is tied to. */
export interface CursorScope {
  readonly plan: ReadPlan;
  readonly subject: string;
  readonly secret: string | undefined;
}

const MAX_LENGTH = 8_000_000;
const TAG = 16;
const NONCE = 12;

function digest(...parts: (string | Uint8Array)[]): Buffer {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest();
}

/** The range and the filter are left out, since they often move with the clock between two pages. */
function bindingOf({ plan, subject }: CursorScope): Buffer {
  const partitions = plan.streams.map(({ partition }) => Object.values(partition).map(scalarText));
  return digest(JSON.stringify([subject, plan.descending, partitions]));
}

/** The partition key is never in a cursor, so no cursor can lead to another partition. */
function freeAttributes({ index }: ReadPlan, { partition }: StreamPlan): string[] {
  return index.keyAttributes.filter((attribute) => !Object.hasOwn(partition, attribute));
}

export function writeCursor(scope: CursorScope, { backward, positions }: Cursor): string {
  const { plan, secret } = scope;
  const places = positions.map((position, at) =>
    typeof position === "string"
      ? position
      : freeAttributes(plan, plan.streams[at] as StreamPlan).map((name) => scalarText(position[name] as Value)),
  );
  const payload = Buffer.from(JSON.stringify([+backward, ...places]));
  if (!secret) return Buffer.concat([digest(bindingOf(scope), payload).subarray(0, 6), payload]).toString("base64url");
  const nonce = randomBytes(NONCE);
  const cipher = createCipheriv("aes-256-gcm", digest(secret), nonce).setAAD(bindingOf(scope));
  const sealed = Buffer.concat([cipher.update(payload), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64url");
}

function unseal(scope: CursorScope, text: string): unknown {
  const bytes = text.length > MAX_LENGTH ? Buffer.of() : Buffer.from(text, "base64url");
  if (bytes.toString("base64url") !== text) return undefined;
  if (!scope.secret) {
    const payload = bytes.subarray(6);
    return digest(bindingOf(scope), payload).subarray(0, 6).equals(bytes.subarray(0, 6)) && JSON.parse(`${payload}`);
  }
  const decipher = createDecipheriv("aes-256-gcm", digest(scope.secret), bytes.subarray(0, NONCE), {
    authTagLength: TAG,
  });
  decipher.setAAD(bindingOf(scope)).setAuthTag(bytes.subarray(NONCE, NONCE + TAG));
  return JSON.parse(`${Buffer.concat([decipher.update(bytes.subarray(NONCE + TAG)), decipher.final()])}`);
}

/** DynamoDB refuses to start a query of the table at its range's far end, where a narrowed range can put a cursor. */
function isFarEnd({ operation, index }: ReadPlan, { key: range }: StreamPlan, key: Stored, downward: boolean): boolean {
  const [sort] = index.sort;
  if (operation === "Scan" || index.scope !== "table") return false;
  const isEnd = (condition: Condition): boolean => {
    if (typeof condition === "boolean") return false;
    if (condition.kind !== "test") return condition.of.some(isEnd);
    const { path, operator, values } = condition;
    const closes = operator === "=" || operator === "BETWEEN" || operator === (downward ? ">=" : "<=");
    return closes && path[0] === sort && equalValues(values.at(downward ? 0 : -1), key[sort as string]);
  };
  return !sort || isEnd(range);
}

function positionOf(plan: ReadPlan, stream: StreamPlan, place: unknown, backward: boolean): Position {
  if (place === "start" || place === "end") return place;
  const key = { ...stream.partition };
  freeAttributes(plan, stream).forEach((name, at) => {
    const attribute = plan.entity.keyAttributes.get(name) as KeyAttribute;
    const text = (place as string[])[at] as string;
    const value = { [attribute.type]: attribute.type === "B" ? Buffer.from(text, "base64") : text };
    const wellFormed = attribute.type === "N" ? /^-?\d{1,126}(\.\d{1,170})?$/.test(text) : text.isWellFormed();
    if (!wellFormed || !fitsKey(attribute, value)) throw new RangeError("not a key");
    key[name] = value;
  });
  if (!evaluate(stream.key, key)) throw new RangeError("outside the range");
  return isFarEnd(plan, stream, key, plan.descending !== backward) ? "end" : key;
}

export function readCursor(scope: CursorScope, text: string): Cursor {
  const { plan, subject } = scope;
  try {
    const [direction, ...places] = unseal(scope, text) as unknown[];
    const backward = direction === 1 && plan.operation === "Query";
    return { backward, positions: plan.streams.map((stream, at) => positionOf(plan, stream, places[at], backward)) };
  } catch {
    // Whatever is wrong with it, a cursor comes from outside and gets one answer.
    throw new SparselyError(
      "InvalidCursor",
      `${subject}: the cursor is damaged, or from another query. Start without one.`,
      {},
    );
  }
}
