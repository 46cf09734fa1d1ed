import { type Contender, race } from "../harness/race.js";
import { atLeast, atMost, duration, isWanted, row, size, table, times } from "../harness/report.js";
import { bytesOf } from "../models/model.js";
import { MODELS } from "../models/models.js";
import { byHand } from "../repository/by-hand.js";
import { electrodb } from "../repository/electrodb.js";
import { Entrant } from "../repository/entrant.js";
import { onetable } from "../repository/onetable.js";
import { sparsely } from "../repository/sparsely.js";
import { toolbox } from "../repository/toolbox.js";
import { workloadsOf } from "../repository/workloads.js";

const LIBRARIES = { sparsely, electrodb, toolbox, onetable, byHand, floor: sparsely };
type Name = keyof typeof LIBRARIES;

table(
  "The repository",
  "Client CPU per call, through the whole SDK, with recorded replies in place of the network. The faster peer is " +
    "ElectroDB or Toolbox. The ceiling is the lead over it of the floor: the SDK signs and sends a prebuilt command, " +
    "the reply's JSON is parsed, and nothing is validated, encoded or decoded.",
  [
    ...["Work", "Sparsely", "ElectroDB", "Toolbox", "OneTable", "By hand", "Floor"],
    ...["Lead over the faster peer (≥ 2×)", "Ceiling", "Lead over OneTable (≥ 1×)", "Cost against by hand (≤ 1.15×)"],
  ],
);

// The first model also has each operation's code to warm up.
let warmUpMs = 350;

for (const model of MODELS) {
  const workloads = workloadsOf(model);
  const label = `${model.name} (${size(bytesOf(model))})`;
  const wanted = workloads.list.filter(({ name }) => isWanted(`${label} ${name}`));
  if (wanted.length === 0) continue;
  const entrants = new Map<Name, Entrant>();
  for (const [name, library] of Object.entries(LIBRARIES)) {
    entrants.set(name as Name, await new Entrant(library, model, workloads).seed());
  }
  for (const workload of wanted) {
    const contenders = {} as Record<Name, Contender>;
    for (const [name, entrant] of entrants) {
      contenders[name] = await entrant[name === "floor" ? "floor" : "contender"](workload).catch((cause) => {
        throw new Error(`${name} got ${model.name} ${workload.name} wrong`, { cause });
      });
    }
    const timings = await race(contenders, { warmUpMs, rounds: 9, roundMs: 15 });
    const cpu = (name: Name): number => timings[name].cpu;
    const peer = Math.min(cpu("electrodb"), cpu("toolbox"));
    row(
      `${label} ${workload.name}`,
      ...[...entrants.keys()].map((name) => duration(cpu(name))),
      atLeast(peer / cpu("sparsely"), 2),
      times(peer / cpu("floor")),
      atLeast(cpu("onetable") / cpu("sparsely"), 1),
      atMost(cpu("sparsely") / cpu("byHand"), 1.15),
    );
  }
  warmUpMs = 50;
}
