import { createEmulator } from "sparsely/emulator";
import { freshStartFloor, freshStarts } from "../emulator/fresh-start.js";
import { requestsOf, type Send } from "../emulator/requests.js";
import { createTable, sendThrough } from "../emulator/sdk.js";
import { startServer } from "../emulator/servers.js";
import { type Contender, race, type Timing } from "../harness/race.js";
import { atLeast, duration, isWanted, row, table, times } from "../harness/report.js";
import { sdkClient, Tape } from "../harness/tape.js";
import { cycle } from "../models/model.js";
import { MODELS } from "../models/models.js";

const emulator = createEmulator();
const server = await startServer("dynalite");
const remote = sdkClient({ endpoint: server.greeting, cacheMiddleware: true });
const tape = new Tape(emulator.clientConfig().requestHandler);
const toSparsely = sendThrough(emulator.client());
const toDynalite = sendThrough(remote);
const toTape = sendThrough(sdkClient({ requestHandler: tape, cacheMiddleware: true }));
for (const send of [toSparsely, toDynalite]) await createTable(send);

table(
  "The emulator through `emulator.client()`",
  "Elapsed time per call, against the SDK with `cacheMiddleware` on dynalite in a process of its own. The SDK alone " +
    "gets recorded JSON in place of a server, which `client()` can outrun, since it passes items without JSON. The " +
    "last column counts CPU, of client and server together.",
  ["Work", "Sparsely", "dynalite", "Target", "Lead", "Lead of the SDK alone", "Lead in CPU"],
);

function report(name: string, target: number, timings: Record<"ours" | "peer" | "floor", Timing>): void {
  const { ours, peer, floor } = timings;
  row(
    name,
    duration(ours.wall),
    duration(peer.wall),
    `${target}×`,
    atLeast(peer.wall / ours.wall, target),
    times(peer.wall / floor.wall),
    times(peer.cpu / ours.cpu),
  );
}

const warmed = new Set<string>();
for (const { name, operation, inputs, verify } of MODELS.flatMap(requestsOf)) {
  if (!isWanted(name)) continue;
  for (const send of [toSparsely, toDynalite]) await verify(send);
  tape.record();
  for (const input of inputs) await toTape(operation, input);
  tape.play(inputs.length);
  const enter = (send: Send): Contender => ({ run: (call) => send(operation, cycle(inputs, call)) });
  const peer = { ...enter(toDynalite), serverCpu: server.ask };
  const timings = await race(
    { ours: enter(toSparsely), peer, floor: enter(toTape) },
    { rounds: 9, roundMs: 20, warmUpMs: warmed.has(operation) ? 60 : 700 },
  );
  warmed.add(operation);
  report(name, operation === "Query" ? 3 : 8, timings);
}
remote.destroy();
server.stop();

const FRESH = "A new emulator, a table, a write and a read";
if (isWanted(FRESH)) {
  report(FRESH, 20, await race({ ...freshStarts, floor: await freshStartFloor() }, { roundMs: 50, warmUpMs: 700 }));
}
