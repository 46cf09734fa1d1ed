import fc from "fast-check";
import { expect, test } from "vitest";
import { roundBlindSum } from "#core/plan/blind-change.js";
import { addDecimals, fitsNumber } from "#core/values/decimal.js";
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
