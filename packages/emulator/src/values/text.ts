import { Buffer } from "node:buffer";
import { Binary, Doc, isList, type Scalar, typeOf, type Value, ValueSet } from "./value.js";

// Stored values as text. DynamoDB JSON is written directly, which takes half the time of building objects for it.

/** A scalar as plain text, with bytes in base64. */
export function scalarText(scalar: Scalar): string {
  return scalar instanceof Binary ? Buffer.from(scalar.bytes, "latin1").toString("base64") : String(scalar);
}

/** A scalar as AWS's messages show it. */
export function describeScalar(scalar: Scalar): string {
  return `AttributeValue: {${typeOf(scalar)}:${scalarText(scalar)}}`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON escapes these
const ESCAPED = /["\\\x00-\x1f\ud800-\udfff]/;

/** What goes between the quotes of a JSON string. */
function escaped(text: string): string {
  return ESCAPED.test(text) ? JSON.stringify(text).slice(1, -1) : text;
}

// Items share their lists of names, so these are written once. Lists that no other item has must not pile up.
const MAX_LABELLED = 1024;
let labelsByNames = new WeakMap<readonly string[], readonly string[]>();
let labelled = 0;

function labelsOf(names: readonly string[]): readonly string[] {
  let labels = labelsByNames.get(names);
  if (!labels) {
    labels = names.map((name, i) => `${i > 0 ? "," : ""}"${escaped(name)}":`);
    if (++labelled % MAX_LABELLED === 0) labelsByNames = new WeakMap();
    labelsByNames.set(names, labels);
  }
  return labels;
}

function membersJson({ names, values }: Doc): string {
  const labels = labelsOf(names);
  let json = "";
  for (let i = 0; i < labels.length; i++) json += labels[i] + valueJson(values[i] as Value);
  return json;
}

// Joining copies an item's many pieces into one string, so that those of a long page do not all stay alive until it
// is sent. A larger item is mostly a few long strings, which are better left uncopied.
const MAX_JOINED_BYTES = 128 * 1024;

// Items never change, and most are read more often than written. A small one is quicker to write than to keep.
const MIN_KEPT_BYTES = 512;
const MAX_KEPT_CHARACTERS = 16 * 1024 * 1024;
let jsonByItem = new WeakMap<Doc, string>();
let keptCharacters = 0;

function itemJson(item: Doc): string {
  const kept = item.size >= MIN_KEPT_BYTES && jsonByItem.get(item);
  if (kept) return kept;
  const members = membersJson(item);
  const json = item.size > MAX_JOINED_BYTES ? `{${members}}` : ["{", members, "}"].join("");
  if (kept === undefined) {
    keptCharacters += json.length;
    if (keptCharacters > MAX_KEPT_CHARACTERS) [jsonByItem, keptCharacters] = [new WeakMap(), json.length];
    jsonByItem.set(item, json);
  }
  return json;
}

function listJson<T>(elements: readonly T[], elementJson: (element: T) => string): string {
  let json = "[";
  for (let i = 0; i < elements.length; i++) json += (i > 0 ? "," : "") + elementJson(elements[i] as T);
  return `${json}]`;
}

/** An AttributeValue in DynamoDB JSON. */
export function valueJson(value: Value): string {
  if (typeof value === "string") return `{"S":"${escaped(value)}"}`;
  if (typeof value === "number") return `{"N":"${value}"}`;
  if (typeof value === "boolean") return value ? '{"BOOL":true}' : '{"BOOL":false}';
  if (value === null) return '{"NULL":true}';
  if (isList(value)) return `{"L":${listJson(value, valueJson)}}`;
  if (value instanceof Doc) return `{"M":{${membersJson(value)}}}`;
  const content = value instanceof ValueSet ? value.members.map(scalarText) : scalarText(value);
  return `{"${typeOf(value)}":${JSON.stringify(content)}}`;
}

/** Like `JSON.stringify`, but with each Doc in DynamoDB JSON, and each Date in seconds since the epoch. */
export function toJson(content: unknown): string {
  if (typeof content !== "object" || content === null) return JSON.stringify(content ?? null);
  if (content instanceof Doc) return itemJson(content);
  if (Array.isArray(content)) return listJson(content, toJson);
  if (content instanceof Date) return toJson(content.getTime() / 1000);
  let members = "";
  for (const name in content) {
    const member = (content as Record<string, unknown>)[name];
    if (member !== undefined) members += `${members && ","}"${escaped(name)}":${toJson(member)}`;
  }
  return `{${members}}`;
}
