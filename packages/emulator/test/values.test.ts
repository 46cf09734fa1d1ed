import Big from "big.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeItem } from "../src/values/decode.js";
import { Decimal, numberSize, parseNumber } from "../src/values/number.js";
import { toJson } from "../src/values/text.js";
import { runs } from "./generators.js";

const digits = fc.string({ unit: fc.constantFrom(..."0001234567899"), maxLength: 12 });
const numeral = fc
  .tuple(fc.constantFrom("", "-"), digits, fc.constantFrom(".", ".", ""), digits)
  .map((p) => p.join(""));

test("a number has one form and one size, however it is written", () => {
  const property = fc.property(numeral, (text) => {
    if (!/\d/.test(text)) {
      expect(() => parseNumber(text)).toThrow("cannot be converted");
      return;
    }
    const number = parseNumber(text);
    // With an exponent, it cannot take a short cut.
    expect(number).toStrictEqual(parseNumber(`${text}e0`));
    expect(String(number)).toBe(new Big(text).toFixed());
    if (number !== 0) expect(numberSize(number)).toBe(numberSize(new Decimal(String(number))));
  });
  fc.assert(property, runs(3000));
});

test("any name and any string is written as JSON.stringify writes it", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a"\\\n\0\x1f\x7fé😀', "\ud800", "\udc00"), minLength: 1 });
  const property = fc.property(text, text, (name, S) => {
    const item = { [name]: { L: [{ S }, { SS: [S] }, { M: { [S]: { N: "-1.5" } } }] } };
    expect(toJson({ [name]: [decodeItem(item)], absent: undefined })).toBe(JSON.stringify({ [name]: [item] }));
  });
  fc.assert(property, runs(200));
});
