import { atMost, row, size, table } from "../harness/report.js";
import { bundleSize, sourceSize } from "../programs/bundle-size.js";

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

// What would be left if everything else could be shaken out.
const DECLARING = ["model/table", "model/entity"];
const FLOORS = {
  "Floor: declaring the model": DECLARING,
  "Floor: that, and planning writes and queries": [
    ...DECLARING,
    "plan/describe-write",
    "plan/plan-write",
    "plan/plan-read",
  ],
};
for (const [name, files] of Object.entries(FLOORS)) {
  const { minified, gzipped } = sourceSize(files);
  row(name, size(minified), size(gzipped), atMost(minified / peer, 0.5));
}
