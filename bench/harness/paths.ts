import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const ROOT = dirname(createRequire(import.meta.url).resolve("sparsely/package.json"));

export const BENCH = join(ROOT, "bench");
/** Everything that a run writes. */
export const BUILD = join(BENCH, ".build");
export const CLI = join(ROOT, "dist/cli.mjs");
