// One table in a process of its own, so that it pays for the collection of its own heap and of no other.
import { serveParent } from "../harness/child.js";
import { scatter } from "./fill.js";
import { load, type Store, WORK } from "./scale-work.js";

const store = load(Number(process.argv[2]));
let done = 0;
let beside: Store | undefined;

/** A second table, which shares this heap. */
function storeBeside(count: number): Store {
  beside ??= load(count);
  return beside;
}

serveParent(
  { memory: store.memory, billed: store.billed },
  ({ work, calls = 0, count = store.count }: { work?: string; calls?: number; count?: number }) => {
    const run = WORK[work ?? ""];
    const target = count === store.count ? store : storeBeside(count);
    for (let left = calls; left > 0; left--) run?.(target, scatter(done++, count));
  },
);
