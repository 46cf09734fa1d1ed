import { PAGE, type Store, WORK } from "../emulator/scale-work.js";
import { type Child, startChild } from "../harness/child.js";
import { type Contender, race } from "../harness/race.js";
import { atMost, duration, isWanted, row, size, table } from "../harness/report.js";

type Loaded = Child<Pick<Store, "memory" | "billed">>;

/** "Does not slow", with room for noise. */
const FORK_LIMIT = 1.25;
const [FEW, MANY] = [10_000, 1_000_000];

function start(count: number): Promise<Loaded> {
  return startChild(new URL("../emulator/scale-process.js", import.meta.url), String(count));
}

const [small, large] = await Promise.all([start(FEW), start(MANY)]);

table(
  "The emulator from 10,000 to 1,000,000 items",
  `CPU per \`execute\`, at scattered keys, on items of 500 B with one global index. A page has ${PAGE} items. ` +
    "Memory includes the index; the billed size is the table's alone. Both forks are made in one process, since a " +
    "large heap slows any allocation, even the fork of an empty table.",
  ["Work", "10,000", "1,000,000", "Limit", "Ratio"],
);
for (const work of Object.keys(WORK).filter(isWanted)) {
  // Enough for the message that asks for them to weigh nothing.
  const calls = work.endsWith("page") ? 100 : 2000;
  const enter = ({ ask }: Loaded, count: number): Contender => ({
    run: () => ask({ work, calls, count }),
    serverCpu: ask,
  });
  const home = work === "fork" ? large : small;
  const { few, many } = await race({ few: enter(home, FEW), many: enter(large, MANY) }, { warmUpMs: 200 });
  const limit = work === "fork" ? FORK_LIMIT : 3;
  const perCall = [few, many].map(({ serverCpu }) => duration(serverCpu / calls));
  row(work, ...perCall, `${limit}×`, atMost(many.serverCpu / few.serverCpu, limit));
}

const sizes = [small, large].map(({ greeting }) => `${size(greeting.memory)} for ${size(greeting.billed)}`);
row("memory, against the billed size", ...sizes, "4×", atMost(large.greeting.memory / large.greeting.billed, 4));
for (const child of [small, large]) child.stop();
