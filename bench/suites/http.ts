import { BareClient } from "../emulator/bare-http.js";
import { requestsOf } from "../emulator/requests.js";
import { createTable } from "../emulator/sdk.js";
import type { ServerName } from "../emulator/server-process.js";
import { type RemoteServer, startServer } from "../emulator/servers.js";
import { type Contender, race } from "../harness/race.js";
import { atLeast, duration, isWanted, row, table, times } from "../harness/report.js";
import { cycle } from "../models/model.js";
import { MODELS } from "../models/models.js";

interface Connection {
  readonly server: RemoteServer;
  readonly client: BareClient;
}

async function connect(name: ServerName): Promise<Connection> {
  const server = await startServer(name);
  return { server, client: new BareClient(server.greeting) };
}

const [sparsely, dynalite, canned] = await Promise.all([connect("sparsely"), connect("dynalite"), connect("canned")]);
for (const { client } of [sparsely, dynalite]) await createTable(client.send);

table(
  "The emulator over HTTP",
  "Elapsed time per request from a bare keep-alive client, with each server in a process of its own. The ceiling is " +
    "the lead of a Node server that only returns the same reply. The last column counts the servers' CPU alone.",
  ["Work", "Connections", "Sparsely", "dynalite", "Canned reply", "Lead (≥ 2×)", "Ceiling", "Lead in server CPU"],
);

const warmed = new Set<string>();
for (const { name, operation, inputs, verify } of MODELS.flatMap(requestsOf)) {
  if (!isWanted(name)) continue;
  for (const { client } of [sparsely, dynalite]) await verify(client.send);
  await canned.server.ask({ reply: JSON.stringify(await sparsely.client.send(operation, cycle(inputs, 0))) });
  const bodies = inputs.map((input) => Buffer.from(JSON.stringify(input)));
  for (const lanes of [1, 32]) {
    const enter = ({ client, server }: Connection): Contender => ({
      lanes,
      run: (call) => client.post(operation, cycle(bodies, call)),
      serverCpu: server.ask,
    });
    const { ours, peer, floor } = await race(
      { ours: enter(sparsely), peer: enter(dynalite), floor: enter(canned) },
      { rounds: lanes > 1 ? 5 : 9, warmUpMs: warmed.has(operation) ? 50 : 700 },
    );
    warmed.add(operation);
    row(
      name,
      lanes,
      ...[ours, peer, floor].map(({ wall }) => duration(wall)),
      atLeast(peer.wall / ours.wall, 2),
      times(peer.wall / floor.wall),
      times(peer.serverCpu / ours.serverCpu),
    );
  }
}
for (const { server } of [sparsely, dynalite, canned]) server.stop();
