// The figures that do not depend on the machine, for CI. After a build: npx tsx bench/budgets.ts
import { writeApp } from "./programs/apps.js";
import { bundleSize } from "./programs/bundle-size.js";
import { bundleHandler } from "./programs/handlers.js";
import { INSTANTIATION_SHARE, instantiations } from "./programs/type-check.js";

/** Lower it when the bundle shrinks. Raise it only for a feature that is worth its bytes. */
const BUNDLE_BYTES = 190_000;
/** The entry point, and the runtime as one file. */
const RUNTIME_FILES = 2;
/** What a handler takes from zod/mini, with its own few lines. One import of zod's `util` adds 10 KB. */
const MINI_BYTES = 19_000;

function hold(what: string, found: number, budget: number): void {
  console.log(`${what}: ${found}, ${found > budget ? "OVER" : "within"} the budget of ${budget}`);
  if (found > budget) process.exitCode = 1;
}

const allowed = Math.floor(instantiations("ElectroDB") * INSTANTIATION_SHARE);
hold("Type instantiations", instantiations("Sparsely"), allowed);
const { minified, files, externals } = bundleSize(writeApp("Sparsely"));
hold("Bundle bytes", minified, BUNDLE_BYTES);
hold("Files of the runtime", files.filter((file) => /(^|\/)dist\//.test(file)).length, RUNTIME_FILES);
// From Node 22 on, that import loads the whole of `fetch`.
hold("Imports of node:http", externals.filter((name) => name === "node:http").length, 0);
hold("Bytes of zod/mini", (await bundleHandler("Sparsely with zod/mini")).bytes - minified, MINI_BYTES);
