import { atMost, row, size, table } from "../harness/report.js";
import { bundleSize } from "../programs/bundle-size.js";

table("The bundle", "A program of one entity, minified by esbuild, without the SDK and zod.", [
  "Library",
  "Minified",
  "Gzipped",
  "Share of OneTable's (≤ 0.5×)",
]);

const peer = bundleSize("OneTable").minified;
for (const name of ["Sparsely", "OneTable", "ElectroDB"] as const) {
  const { minified, gzipped } = bundleSize(name);
  row(name, size(minified), size(gzipped), name === "Sparsely" ? atMost(minified / peer, 0.5) : "");
}
