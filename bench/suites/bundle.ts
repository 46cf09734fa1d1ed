import { atMost, row, size, table } from "../harness/report.js";
import { bundleSize } from "../programs/bundle-size.js";
import { codeInUse } from "../programs/code-in-use.js";

const TARGET_BYTES = 130_000;

table(
  "The bundle",
  "A program of one entity, minified by esbuild, without the SDK and zod. A floor leaves out every function that its calls do not run.",
  ["Library", "Minified", "Gzipped", `Share of the target of ${size(TARGET_BYTES)}`],
);

for (const name of ["Sparsely", "OneTable", "ElectroDB"] as const) {
  const { minified, gzipped } = bundleSize(name);
  row(name, size(minified), size(gzipped), name === "Sparsely" ? atMost(minified / TARGET_BYTES, 1) : "");
}

for (const [name, bytes] of await codeInUse()) row(`Floor: ${name}`, size(bytes), "", atMost(bytes / TARGET_BYTES, 1));
