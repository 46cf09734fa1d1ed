import { atMost, row, size, table } from "../harness/report.js";
import { bundleSize } from "../programs/bundle-size.js";
import { codeInUse } from "../programs/code-in-use.js";

table(
  "The bundle",
  "A program of one entity, minified by esbuild, without the SDK and zod. A floor counts only the bytes that run when every call succeeds.",
  ["Library", "Minified", "Gzipped", "Share of OneTable's (≤ 0.5×)"],
);

const peer = bundleSize("OneTable").minified;
for (const name of ["Sparsely", "OneTable", "ElectroDB"] as const) {
  const { minified, gzipped } = bundleSize(name);
  row(name, size(minified), size(gzipped), name === "Sparsely" ? atMost(minified / peer, 0.5) : "");
}

for (const [name, bytes] of await codeInUse()) row(`Floor: ${name}`, size(bytes), "", atMost(bytes / peer, 0.5));
