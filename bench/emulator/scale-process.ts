// One table in a process of its own, so that it pays for the collection of its own heap and of no other.
import { serveParent } from "../harness/child.js";
import { scatter } from "./fill.js";
import { load, WORK } from "./scale-work.js";

const store = load(Number(process.argv[2]));
let done = 0;

serveParent(
  { memory: store.memory, billed: store.billed },
  ({ work, calls = 0 }: { work?: string; calls?: number }) => {
    const run = WORK[work ?? ""];
    for (let left = calls; left > 0; left--) run?.(store, scatter(done++, store.count));
  },
);
