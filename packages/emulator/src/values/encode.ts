import { Buffer } from "node:buffer";
import { Binary, Doc, isList, type Scalar, type Value, ValueSet } from "./value.js";

// Stored values in the SDK's output shapes. Each result is fresh, so callers share nothing with the store.

function setOwn(target: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== "__proto__") target[name] = value;
  else Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
}

function encodeItem({ names, values }: Doc): Record<string, unknown> {
  const map: Record<string, unknown> = {};
  for (let i = 0; i < names.length; i++) setOwn(map, names[i] as string, encodeValue(values[i] as Value));
  return map;
}

function encodeValue(value: Value): object {
  if (typeof value === "string") return { S: value };
  if (typeof value === "number") return { N: `${value}` };
  if (typeof value === "boolean") return { BOOL: value };
  if (value === null) return { NULL: true };
  if (isList(value)) return { L: value.map(encodeValue) };
  if (value instanceof Doc) return { M: encodeItem(value) };
  if (value instanceof ValueSet) return { [value.type]: value.members.map(encodeScalar) };
  return value instanceof Binary ? { B: encodeScalar(value) } : { N: value.text };
}

function encodeScalar(scalar: Scalar): string | Uint8Array {
  return scalar instanceof Binary ? new Uint8Array(Buffer.from(scalar.bytes, "latin1")) : String(scalar);
}

/** Copies an operation's reply, encoding its items and dropping its undefined members. */
export function encodeReply(reply: unknown): unknown {
  if (typeof reply !== "object" || reply === null) return reply;
  if (reply instanceof Doc) return encodeItem(reply);
  if (Array.isArray(reply)) return reply.map(encodeReply);
  if (reply instanceof Date) return new Date(reply);
  const copy: Record<string, unknown> = {};
  for (const name in reply) {
    const member = (reply as Record<string, unknown>)[name];
    if (member !== undefined) setOwn(copy, name, encodeReply(member));
  }
  return copy;
}
