import SharedBig from "big.js";
import { validationError } from "../errors.js";

// A constructor of our own, so that an application's big.js settings do not reach us.
const Big = SharedBig();

/** A number that a JavaScript number would not print exactly, in plain decimal notation. */
export class Decimal {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

/** A stored number. Each has one form only, and `String(n)` is what DynamoDB returns for it. */
export type Numeric = number | Decimal;

const MAX_DIGITS = 38;
const MAX_EXPONENT = 125;
const OVERFLOW = "Number overflow. Attempting to store a number with magnitude larger than supported range";

/** The smallest power of ten that a number may have. */
export const MIN_EXPONENT = -130;

/** Reads DynamoDB's text for a number, refusing what DynamoDB refuses. */
export function parseNumber(text: string): Numeric {
  const plain = asPlainNumber(text);
  if (plain !== undefined) return plain;
  const exponent = Number(/e(.+)/i.exec(text)?.[1] ?? 0);
  let big: SharedBig | undefined;
  try {
    if (Math.abs(exponent) < 2 ** 63) big = new Big(text.replace(/^\+(?!-)/, ""));
  } catch {
    // Reported below.
  }
  if (!big) {
    throw validationError(`The parameter cannot be converted to a numeric value${text && `: ${text.slice(0, 200)}`}`);
  }
  // big.js drops the exponent of a zero, but DynamoDB checks it.
  if (big.c[0] === 0) checkExponent(exponent);
  return fromBig(big, "Attempting to store more than 38 significant digits in a Number");
}

function asPlainNumber(text: string): number | undefined {
  const number = Number(text);
  const magnitude = Math.abs(number);
  const printsPlainly = magnitude < 1e21 && (magnitude >= 1e-6 || magnitude === 0);
  return printsPlainly && String(number) === text ? number : undefined;
}

function checkExponent(exponent: number): void {
  if (exponent > MAX_EXPONENT) throw validationError(OVERFLOW);
  if (exponent < MIN_EXPONENT) {
    throw validationError("Number underflow. Attempting to store a number with magnitude smaller than supported range");
  }
}

function fromBig(big: SharedBig, tooPrecise: string): Numeric {
  if (big.c[0] === 0) return 0;
  checkExponent(big.e);
  if (big.c.length > MAX_DIGITS) throw validationError(tooPrecise);
  const text = big.toFixed();
  return asPlainNumber(text) ?? new Decimal(text);
}

/** The exact sum or difference. */
export function calculate(left: Numeric, operator: "+" | "-", right: Numeric): Numeric {
  if (Number.isSafeInteger(left) && Number.isSafeInteger(right)) {
    const result = operator === "+" ? (left as number) + (right as number) : (left as number) - (right as number);
    if (Number.isSafeInteger(result)) return result;
  }
  const big = new Big(String(left));
  // AWS calls a result with too many digits an overflow.
  return fromBig(operator === "+" ? big.plus(String(right)) : big.minus(String(right)), OVERFLOW);
}

/** Negative, zero or positive, as `left` is below, at or above `right`. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  if (typeof left === "number" && typeof right === "number") return left - right;
  return new Big(String(left)).cmp(String(right));
}

/** A non-zero number's significant digits, and the power of ten of the first. */
export function significand(number: Numeric): { negative: boolean; digits: string; exponent: number } {
  const text = String(number);
  const negative = text[0] === "-";
  const point = text.indexOf(".");
  const all = point < 0 ? text : text.slice(0, point) + text.slice(point + 1);
  let start = negative ? 1 : 0;
  let end = all.length;
  while (all[start] === "0") start++;
  while (all[end - 1] === "0") end--;
  return { negative, digits: all.slice(start, end), exponent: (point < 0 ? text.length : point) - start - 1 };
}

/** Billed bytes: one, one per pair of digits counted outward from the decimal point, and one for a minus sign. */
export function numberSize(number: Numeric): number {
  if (number === 0) return 1;
  if (typeof number === "number" && number > 0 && (number | 0) === number) {
    let size = 1;
    for (let rest = number; rest > 0; rest = (rest / 100) | 0) if (size > 1 || rest % 100 !== 0) size++;
    return size;
  }
  const { negative, digits, exponent } = significand(number);
  const pairs = (exponent >> 1) - ((exponent - digits.length + 1) >> 1) + 1;
  return 1 + pairs + (negative ? 1 : 0);
}
