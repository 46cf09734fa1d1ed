import { Buffer } from "node:buffer";
import { Binary, Doc, isNumeric, type Scalar, typeOf, type Value, ValueSet } from "./value.js";

/** How bytes and times leave the emulator. */
export interface Format {
  binary(bytes: string): unknown;
  time(date: Date): unknown;
}

/** The SDK's output shapes. */
export const SDK_FORMAT: Format = {
  binary: (bytes) => new Uint8Array(Buffer.from(bytes, "latin1")),
  time: (date) => new Date(date),
};

/** DynamoDB JSON. */
export const WIRE_FORMAT: Format = {
  binary: (bytes) => Buffer.from(bytes, "latin1").toString("base64"),
  time: (date) => date.getTime() / 1000,
};

function setOwn(target: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== "__proto__") target[name] = value;
  else Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
}

/** A fresh attribute map. */
export function encodeItem({ names, values }: Doc, format: Format): Record<string, unknown> {
  const map: Record<string, unknown> = {};
  for (let i = 0; i < names.length; i++) setOwn(map, names[i] as string, encodeValue(values[i] as Value, format));
  return map;
}

/** A fresh AttributeValue. */
export function encodeValue(value: Value, format: Format): object {
  if (typeof value === "string") return { S: value };
  if (isNumeric(value)) return { N: String(value) };
  if (typeof value === "boolean") return { BOOL: value };
  if (value === null) return { NULL: true };
  if (value instanceof Doc) return { M: encodeItem(value, format) };
  if (value instanceof Binary) return { B: format.binary(value.bytes) };
  if (value instanceof ValueSet) return { [value.type]: value.members.map((member) => encodeScalar(member, format)) };
  return { L: value.map((element) => encodeValue(element, format)) };
}

function encodeScalar(scalar: Scalar, format: Format): unknown {
  return scalar instanceof Binary ? format.binary(scalar.bytes) : String(scalar);
}

/** A scalar as plain text, with bytes in base64. */
export function scalarText(scalar: Scalar): string {
  return encodeScalar(scalar, WIRE_FORMAT) as string;
}

/** A scalar as AWS's messages show it. */
export function describeScalar(scalar: Scalar): string {
  return `AttributeValue: {${typeOf(scalar)}:${scalarText(scalar)}}`;
}

/** Copies an operation's reply, encoding its items and times and dropping its undefined members. */
export function encodeReply(reply: unknown, format: Format): unknown {
  if (typeof reply !== "object" || reply === null) return reply;
  if (reply instanceof Doc) return encodeItem(reply, format);
  if (Array.isArray(reply)) return reply.map((element) => encodeReply(element, format));
  if (reply instanceof Date) return format.time(reply);
  const copy: Record<string, unknown> = {};
  for (const name in reply) {
    const member = (reply as Record<string, unknown>)[name];
    if (member !== undefined) setOwn(copy, name, encodeReply(member, format));
  }
  return copy;
}
