import { atMost, row, size, table } from "../harness/report.js";
import { writeApp, writePrunedApp } from "../programs/apps.js";
import { bundleSize } from "../programs/bundle-size.js";

const TARGET_BYTES = 130_000;

table("The bundle", "A program of one entity, minified by esbuild, without the SDK and zod.", [
  "Library",
  "Minified",
  "Gzipped",
  `Share of the target of ${size(TARGET_BYTES)}`,
]);

const apps = {
  Sparsely: writeApp("Sparsely"),
  "Its floor": await writePrunedApp(),
  OneTable: writeApp("OneTable"),
  ElectroDB: writeApp("ElectroDB"),
};
for (const [name, folder] of Object.entries(apps)) {
  const { minified, gzipped } = bundleSize(folder);
  row(name, size(minified), size(gzipped), /Sparsely|floor/.test(name) ? atMost(minified / TARGET_BYTES, 1) : "");
}
