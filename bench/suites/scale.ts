import { PAGE, type Store, WORK } from "../emulator/scale-work.js";
import { type Child, startChild } from "../harness/child.js";
import { type Contender, race } from "../harness/race.js";
import { atMost, duration, isWanted, row, size, table } from "../harness/report.js";

/** "Does not slow", with room for noise. */
const FORK_LIMIT = 1.25;
const [FEW, MANY] = [10_000, 1_000_000];

function startBoth<Greeting>(script: string): Promise<[Child<Greeting>, Child<Greeting>]> {
  const url = new URL(`../emulator/${script}.js`, import.meta.url);
  return Promise.all([startChild<Greeting>(url, String(FEW)), startChild<Greeting>(url, String(MANY))]);
}

async function compare(name: string, work: string, ofFew: Child<unknown>, ofMany: Child<unknown>): Promise<void> {
  // Enough for the message that asks for them to weigh nothing.
  const calls = work.endsWith("page") ? 100 : 2000;
  const enter = ({ ask }: Child<unknown>, count: number): Contender => ({
    run: () => ask({ work, calls, count }),
    serverCpu: ask,
  });
  const { few, many } = await race({ few: enter(ofFew, FEW), many: enter(ofMany, MANY) }, { warmUpMs: 200 });
  const limit = work === "fork" ? FORK_LIMIT : 3;
  const perCall = [few, many].map(({ serverCpu }) => duration(serverCpu / calls));
  row(name, ...perCall, `${limit}×`, atMost(many.serverCpu / few.serverCpu, limit));
}

const [small, large] = await startBoth<Pick<Store, "memory" | "billed">>("scale-process");

table(
  "The emulator from 10,000 to 1,000,000 items",
  `CPU per \`execute\`, at scattered keys, on items of 500 B with one global index. A page has ${PAGE} items. ` +
    "Memory includes the index; the billed size is the table's alone. Both forks are made in one process, since a " +
    "large heap slows any allocation, even the fork of an empty table. A floor only copies items out of a plain Map.",
  ["Work", "10,000", "1,000,000", "Limit", "Ratio"],
);
for (const work of Object.keys(WORK).filter(isWanted))
  await compare(work, work, work === "fork" ? large : small, large);

const sizes = [small, large].map(({ greeting }) => `${size(greeting.memory)} for ${size(greeting.billed)}`);
row("memory, against the billed size", ...sizes, "4×", atMost(large.greeting.memory / large.greeting.billed, 4));
for (const child of [small, large]) child.stop();

const floors = await startBoth<string[]>("scale-floor-process");
for (const work of floors[0].greeting.filter(isWanted)) await compare(`Floor: ${work}`, work, ...floors);
for (const child of floors) child.stop();
