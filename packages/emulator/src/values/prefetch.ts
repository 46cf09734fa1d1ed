import type { Doc } from "./value.js";

/** Somewhere for the result to go, or the compiler would drop the loop. */
const found = { strings: 0 };

/**
 * Looks at each value of some items, to bring them into the CPU's cache. In so tight a loop the waits for memory
 * overlap, which takes a quarter off a page of a table too large for the cache.
 */
export function prefetch(items: readonly Doc[]): void {
  let strings = 0;
  for (const { values } of items) for (let i = 0; i < values.length; i++) if (typeof values[i] === "string") strings++;
  found.strings = strings;
}
