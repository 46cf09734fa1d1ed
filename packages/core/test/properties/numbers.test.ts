import fc from "fast-check";
import { expect, test } from "vitest";
import { roundBlindSum } from "#core/plan/blind-change.js";
import { addDecimals, exactNumber, fitsNumber } from "#core/values/decimal.js";
import { runs } from "./values.js";

test("whatever short numbers are added to a JS number, the sum is rounded to one", () => {
  const stored = fc.tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.integer({ min: -20, max: 2 }));
  const added = fc.array(fc.tuple(fc.integer({ min: -1e8, max: 1e8 }), fc.integer({ min: 0, max: 6 })));
  const property = fc.property(stored, added, ([units, exponent], deltas) => {
    const start = addDecimals(String((units / 7) * 10 ** exponent), "0");
    const sum = deltas.reduce((total, [delta, decimals]) => addDecimals(total, `${delta}e-${decimals}`), start);
    const rounded = roundBlindSum(sum);
    expect([fitsNumber(rounded), Number(rounded)]).toEqual([true, Number(sum)]);
  });
  fc.assert(property, { seed: 1, numRuns: runs(500) });
});

test("a decimal of up to 15 digits is read as JavaScript reads it", () => {
  const decimal = fc.tuple(fc.stringMatching(/^-?\d{1,15}$/, { size: "large" }), fc.integer({ min: -15, max: 0 }));
  const property = fc.property(decimal, ([digits, exponent]) => {
    for (const text of [`${digits}e${exponent}`, addDecimals(`${digits}e${exponent}`, "0")]) {
      expect(exactNumber(text)).toBe(Number(text));
    }
  });
  fc.assert(property, { seed: 1, numRuns: runs(2000) });
});
