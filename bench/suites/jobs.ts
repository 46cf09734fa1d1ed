import { CreateTableCommand } from "@aws-sdk/client-dynamodb";
import { BareClient } from "../emulator/bare-http.js";
import { atLeast, atMost, duration, isWanted, row, table, times } from "../harness/report.js";
import { COMPARED, type ComparedJob, STOCK } from "../jobs/compared.js";
import { type Figures, inTurns, Network } from "../jobs/network.js";
import { OTHERS } from "../jobs/others.js";
import { order } from "../models/models.js";
import { tableInput } from "../models/table.js";
import { electrodb } from "../repository/electrodb.js";
import { PEER_CONCURRENCY } from "../repository/library.js";
import { onetable } from "../repository/onetable.js";
import { sparsely } from "../repository/sparsely.js";
import { toolbox } from "../repository/toolbox.js";

function cell({ wall, requests, units }: Figures): string {
  return `${duration(wall)} / ${requests} / ${units}`;
}

function verdictOn({ lead, maxRequests = 0, maxOverNetwork }: ComparedJob, ours: Figures, electro: Figures): string {
  if (lead) return `Lead ≥ ${lead}×: ${atLeast(electro.wall / ours.wall, lead)}`;
  const overNetwork = ours.wall / 1000 / ours.networkMs;
  if (maxOverNetwork) return `≤ ${maxOverNetwork}× the network's time: ${atMost(overNetwork, maxOverNetwork)}`;
  return `≤ ${maxRequests} requests: ${ours.requests <= maxRequests ? "met" : "**missed**"}`;
}

async function compare(wanted: readonly ComparedJob[]): Promise<void> {
  const entrants = await Promise.all(
    [sparsely, electrodb, toolbox, onetable].map(async (library) => {
      const network = await Network.start(library.cacheMiddleware);
      const jobs = library.open(order, network.client);
      await network.stock(async () => {
        await network.client.send(new CreateTableCommand(tableInput(1)));
        await jobs.putMany(STOCK);
      });
      return { network, jobs };
    }),
  );
  const ourNetwork = entrants[0]?.network as Network;
  const bare = new BareClient(ourNetwork.url);
  table(
    "Whole jobs over a network",
    "Time / requests / capacity units, for items of 1 KB with one global index. A request takes 5 ms, and 50 ms for " +
      `each of its megabytes. Sparsely has its defaults, and the peers send ${PEER_CONCURRENCY} batches at once.`,
    ["Job", "Sparsely", "Its CPU", "ElectroDB", "Toolbox", "OneTable", "Lead over each", "Target"],
  );
  for (const job of wanted) {
    const contenders = entrants.map(
      ({ network, jobs }) =>
        () =>
          network.time("replayed", () => job.run(jobs)),
    );
    const { floor } = job;
    if (floor) contenders.push(() => ourNetwork.time("replayed", () => floor(bare)));
    const [ours, ...peers] = (await inTurns(contenders, 5)) as [Figures, Figures, ...Figures[]];
    const least = floor && peers.pop();
    const leads = peers.map(({ wall }) => times(wall / ours.wall)).join(", ");
    row(job.name, cell(ours), duration(ours.cpu), ...peers.map(cell), leads, verdictOn(job, ours, peers[0]));
    if (least) row("Its floor", duration(least.wall), ...Array(5).fill(""), verdictOn(job, least, peers[0]));
  }
  for (const { network } of entrants) network.stop();
}

async function timeOthers(wanted: typeof OTHERS): Promise<void> {
  const network = await Network.start(true);
  table(
    "Other jobs",
    "Sparsely alone, on the same network. The overlap is how many requests are under way, on average.",
    ["Job", "Time", "Requests", "Units", "Client CPU", "Overlap"],
  );
  for (const { name, stage, prepare } of wanted) {
    const work = await prepare(network);
    const [{ wall, cpu, requests, units, networkMs }] = (await inTurns([() => network.time(stage, work)], 3)) as [
      Figures,
    ];
    row(name, duration(wall), requests, units, duration(cpu), ((networkMs * 1000) / wall).toFixed(1));
  }
  network.stop();
}

const compared = COMPARED.filter(({ name }) => isWanted(`compared ${name}`));
const others = OTHERS.filter(({ name }) => isWanted(`other ${name}`));
if (compared.length > 0) await compare(compared);
if (others.length > 0) await timeOthers(others);
