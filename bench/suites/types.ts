import { atMost, row, table, times } from "../harness/report.js";
import { ENTITIES, INSTANTIATION_SHARE, instantiations } from "../programs/type-check.js";

table("The type check", `${ENTITIES} entities, each used for get, put, update and query, with their schemas.`, [
  "Project",
  "Instantiations",
  `Share of ElectroDB's (≤ ${INSTANTIATION_SHARE}×)`,
]);

const peer = instantiations("ElectroDB");
const ours = instantiations("Sparsely");
const floor = instantiations("The zod schemas alone");
row("Sparsely", ours.toLocaleString("en"), atMost(ours / peer, INSTANTIATION_SHARE));
row("The zod schemas alone", floor.toLocaleString("en"), times(floor / peer));
row("ElectroDB", peer.toLocaleString("en"), "");
