import { expect, test } from "vitest";
import { memoize } from "../src/memoize.js";

function counting(capacity) {
  const computed = [];
  const upper = memoize(capacity, (key) => computed.push(key) && key.toUpperCase());
  return { computed, ask: (keys) => [...keys].map(upper).join("") };
}

test("a full cache still serves the keys that it holds", () => {
  const { computed, ask } = counting(2);
  expect(ask("abcabcabc")).toBe("ABCABCABC");
  expect(computed.join("")).toBe("abccc");
});

test("a key that keeps missing gets a place", () => {
  const { computed, ask } = counting(2);
  ask(`ab${"c".repeat(1000)}`);
  expect(computed.length).toBe(16);
});
