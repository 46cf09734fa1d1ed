// The figures that do not depend on the machine, for CI. After a build: npx tsx bench/budgets.ts
import { bundleSize } from "./programs/bundle-size.js";
import { INSTANTIATION_SHARE, instantiations } from "./programs/type-check.js";

/** Lower it when the bundle shrinks. Raise it only for a feature that is worth its bytes. */
const BUNDLE_BYTES = 108_000;

function hold(what: string, found: number, budget: number): void {
  console.log(`${what}: ${found}, ${found > budget ? "OVER" : "within"} the budget of ${budget}`);
  if (found > budget) process.exitCode = 1;
}

const allowed = Math.floor(instantiations("ElectroDB") * INSTANTIATION_SHARE);
hold("Type instantiations", instantiations("Sparsely"), allowed);
hold("Bundle bytes", bundleSize("Sparsely").minified, BUNDLE_BYTES);
