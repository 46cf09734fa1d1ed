import { existsSync } from "node:fs";
import { defineConfig } from "tsdown";

const all = {
  index: "packages/core/src/index.ts",
  layouts: "packages/core/src/layouts/index.ts",
  migrate: "packages/core/src/migrate/index.ts",
  emulator: "packages/emulator/src/index.ts",
  codegen: "packages/codegen/src/index.ts",
  vitest: "packages/emulator/src/vitest/index.ts",
  cli: "packages/codegen/src/cli.ts",
};
const entry = Object.fromEntries(Object.entries(all).filter(([, file]) => existsSync(file)));
const { vitest, cli, ...required } = entry;

const shared = { tsconfig: "tsconfig.json", platform: "node", target: "node20", dts: true, logLevel: "warn" };

// The CommonJS build is for Jest, and for TypeScript projects that cannot import ESM.
export default defineConfig([
  { ...shared, entry, format: "esm" },
  { ...shared, entry: required, format: "cjs" },
]);
