import { type Buffer, isUtf8 } from "node:buffer";

const MAX_NESTING = 1000;

// JSON.parse takes seconds over megabytes of brackets. Below this size it is too quick to be worth a look first.
const CHECKED_BYTES = 1024 * 1024;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = new TextEncoder().encode('"\\[]{}');

function isTooDeep(json: Buffer): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length && depth <= MAX_NESTING; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === OPEN_LIST || byte === OPEN_MAP) depth++;
    else if (byte === CLOSE_LIST || byte === CLOSE_MAP) depth--;
  }
  return depth > MAX_NESTING;
}

/** Why a request's body should not even be parsed, if it should not. */
export function problemOf(body: Buffer): string | undefined {
  if (!isUtf8(body)) return "The request is not valid UTF-8";
  const tooDeep = body.length > CHECKED_BYTES && isTooDeep(body);
  return tooDeep ? `The request is nested more than ${MAX_NESTING} levels deep` : undefined;
}
