import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createEmulator } from "sparsely/emulator";
import { EFFORT, median } from "../harness/race.js";
import { atMost, duration, row, size, table } from "../harness/report.js";
import { TABLE } from "../models/model.js";
import { order } from "../models/models.js";
import { tableInput } from "../models/table.js";
import { bundleHandler, type ColdStart, HANDLER_NAMES, type Handler } from "../programs/handlers.js";

/** The share of ElectroDB's that each may take, by its kind of zod. */
const TARGETS = {
  zod: { bytes: 1, time: 1 },
  "zod/mini": { bytes: 0.7, time: 0.5 },
};

interface Measured extends Handler {
  readonly name: string;
  readonly starts: ColdStart[];
}

const handlers: Measured[] = [];
for (const name of HANDLER_NAMES) handlers.push({ name, ...(await bundleHandler(name)), starts: [] });
const [bare, peer] = handlers as [Measured, Measured];

const emulator = createEmulator();
emulator.execute("CreateTable", tableInput(1));
const server = await emulator.listen();
let puts = 0;
for (let round = 0; round < 21 * EFFORT; round++) {
  for (const { script, starts } of round % 2 ? handlers.toReversed() : handlers) {
    const args = ["--no-warnings", script, server.url, JSON.stringify(order.item(puts++))];
    // An empty environment, since a variable such as NODE_EXTRA_CA_CERTS can take longer than any library.
    starts.push(JSON.parse((await promisify(execFile)(process.execPath, args, { env: {} })).stdout));
  }
}
await server.close();
assert.equal(emulator.execute("Scan", { TableName: TABLE, IndexName: "gsi1" }).Count, puts, "The items in the index");

/** Each start is compared with the bare SDK's of its own round, which takes out the machine's drift. */
function aboveSdk({ starts }: Measured, clock: keyof ColdStart): number {
  return median(starts.map((start, round) => start[clock] - (bare.starts[round] as ColdStart)[clock]));
}

table(
  "Cold starts",
  "One handler, minified by esbuild with zod and the SDK, declares one entity and puts an item over a loopback " +
    "socket. It is timed from the start of its process to the reply. Sizes leave out the SDK, and shares are of ElectroDB's.",
  ["Handler", "Size", "Share", "Elapsed", "Above the SDK", "Share", "CPU above the SDK"],
);
for (const handler of handlers) {
  const { name, bytes, zod, starts } = handler;
  const target = zod && TARGETS[zod];
  const [wall, cpu] = [aboveSdk(handler, "wall"), aboveSdk(handler, "cpu")];
  row(
    name,
    size(bytes),
    target ? atMost(bytes / peer.bytes, target.bytes) : "",
    duration(median(starts.map((start) => start.wall))),
    handler === bare ? "" : duration(wall),
    target ? atMost(wall / aboveSdk(peer, "wall"), target.time) : "",
    handler === bare ? "" : duration(cpu),
  );
}
