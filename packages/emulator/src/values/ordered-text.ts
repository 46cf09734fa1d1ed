import { MIN_EXPONENT, type Numeric, significand } from "./number.js";
import { Binary, type Scalar } from "./value.js";

/** Ends each part of a key. It sorts below all that could continue the part. */
export const END = "\x00";

/** In place of END, sorts after every key that has this part and before any with a greater one. */
export const PAST_END = "\x01";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these two are the separators above
const MOVED = /[\x00\x01\ud800-\uffff]/;
const EACH_MOVED = new RegExp(MOVED, "g");

function move(unit: string): string {
  const code = unit.charCodeAt(0);
  if (code <= 1) return PAST_END + String.fromCharCode(code + 1);
  // In UTF-8, characters made of surrogates come after U+E000 to U+FFFF.
  return String.fromCharCode(code < 0xe000 ? code + 0x2000 : code - 0x800);
}

/** Text whose order under `<` is DynamoDB's order of the scalars. A prefix of a string or binary stays a prefix. */
export function orderedText(scalar: Scalar): string {
  if (typeof scalar !== "string" && !(scalar instanceof Binary)) return orderedNumber(scalar);
  const text = typeof scalar === "string" ? scalar : scalar.bytes;
  return MOVED.test(text) ? text.replace(EACH_MOVED, move) : text;
}

function orderedNumber(number: Numeric): string {
  if (number === 0) return "=";
  const { negative, digits, exponent } = significand(number);
  const magnitude = exponent - MIN_EXPONENT;
  if (!negative) return `>${String.fromCharCode(magnitude)}${digits}`;
  let complement = "";
  for (const digit of digits) complement += 9 - Number(digit);
  return `<${String.fromCharCode(255 - magnitude)}${complement}~`;
}

/** The least text that sorts after everything beginning with `prefix`, which must hold a unit below U+FFFF. */
export function pastPrefix(prefix: string): string {
  let last = prefix.length - 1;
  while (prefix.charCodeAt(last) === 0xffff) last--;
  return prefix.slice(0, last) + String.fromCharCode(prefix.charCodeAt(last) + 1);
}
