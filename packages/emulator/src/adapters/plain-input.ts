import { isRecord } from "../values/decode.js";
import { MAX_DEPTH } from "../values/value.js";
import { MAX_BODY_BYTES } from "./wire.js";

// The SDK coerces or drops input that is not of its declared types, in ways that vary by version. So only plain
// input, which every version sends as it is, may skip the SDK's serializer.

type Copy = (input: unknown) => unknown;

const NOT_PLAIN = new Error("The input is not plain");

// JSON takes at most six bytes for a character, and a few for the punctuation of each part.
const MAX_CHARACTERS = MAX_BODY_BYTES / 6;
const PUNCTUATION = 4;

/** How many more characters the input being copied may have, and surely stay within the limit on a body. */
let room = 0;

function take(characters: number): void {
  room -= characters + PUNCTUATION;
  if (room < 0) throw NOT_PLAIN;
}

function text(input: unknown): string {
  if (typeof input !== "string") throw NOT_PLAIN;
  take(input.length);
  return input;
}

function flag(input: unknown): boolean {
  if (typeof input !== "boolean") throw NOT_PLAIN;
  return input;
}

function bytes(input: unknown): Uint8Array {
  if (!(input instanceof Uint8Array)) throw NOT_PLAIN;
  take(input.length);
  return new Uint8Array(input);
}

function list(input: unknown, copy: (element: unknown, depth: number) => unknown, depth = 0): unknown[] {
  if (!Array.isArray(input)) throw NOT_PLAIN;
  take(input.length);
  const elements = new Array(input.length);
  for (let i = 0; i < elements.length; i++) elements[i] = copy(input[i], depth);
  return elements;
}

function map(input: unknown, copy: (member: unknown, depth: number, name: string) => unknown, depth = 0): object {
  if (!isRecord(input) || Object.getPrototypeOf(input) !== Object.prototype) throw NOT_PLAIN;
  const members = { ...input };
  for (const name in members) {
    if (name === "__proto__") throw NOT_PLAIN;
    members[text(name)] = copy(members[name], depth, name);
  }
  return members;
}

function value(input: unknown, depth: number): object {
  if (!isRecord(input) || depth > MAX_DEPTH) throw NOT_PLAIN;
  take(0);
  let copy: object | undefined;
  for (const type in input) {
    if (copy) throw NOT_PLAIN;
    const content = input[type];
    if (type === "S") copy = { S: text(content) };
    else if (type === "N") copy = { N: text(content) };
    else if (type === "M") copy = { M: map(content, value, depth + 1) };
    else if (type === "L") copy = { L: list(content, value, depth + 1) };
    else if (type === "BOOL") copy = { BOOL: flag(content) };
    else if (type === "NULL") copy = { NULL: flag(content) };
    else if (type === "B") copy = { B: bytes(content) };
    else if (type === "SS" || type === "NS" || type === "BS")
      copy = { [type]: list(content, type === "BS" ? bytes : text) };
    else throw NOT_PLAIN;
  }
  if (!copy) throw NOT_PLAIN;
  return copy;
}

function struct(members: Readonly<Record<string, Copy>>): Copy {
  const copies = new Map(Object.entries(members));
  function member(input: unknown, _depth: number, name: string): unknown {
    const copy = copies.get(name);
    if (!copy) throw NOT_PLAIN;
    return input === undefined ? undefined : copy(input);
  }
  return (input) => map(input, member);
}

const item: Copy = (input) => map(input, value);
const writeRequest = struct({ PutRequest: struct({ Item: item }), DeleteRequest: struct({ Key: item }) });
const RETURNS = { ReturnConsumedCapacity: text, ReturnItemCollectionMetrics: text };
const WRITE = {
  TableName: text,
  ConditionExpression: text,
  ExpressionAttributeNames: (input: unknown) => map(input, text),
  ExpressionAttributeValues: item,
  ReturnValues: text,
  ReturnValuesOnConditionCheckFailure: text,
  ...RETURNS,
};

// The requests that can be large, but for transactions, to which the serializer adds a token.
const INPUTS = new Map([
  ["PutItem", struct({ Item: item, ...WRITE })],
  ["UpdateItem", struct({ Key: item, UpdateExpression: text, ...WRITE })],
  ["BatchWriteItem", struct({ RequestItems: (input) => map(input, (each) => list(each, writeRequest)), ...RETURNS })],
]);

/** A deep copy of an operation's input, or undefined unless the emulator would read just the same from its JSON. */
export function copyIfPlain(operation: string, input: unknown): object | undefined {
  room = MAX_CHARACTERS;
  try {
    return INPUTS.get(operation)?.(input) as object | undefined;
  } catch (error) {
    if (error === NOT_PLAIN) return undefined;
    throw error;
  }
}
