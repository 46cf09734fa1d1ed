import { defineConfig } from "tsdown";

const libraries = {
  index: "packages/core/src/index.ts",
  layouts: "packages/core/src/layouts/index.ts",
  json: "packages/core/src/json/index.ts",
  migrate: "packages/core/src/migrate/index.ts",
  emulator: "packages/emulator/src/index.ts",
  testing: "packages/emulator/src/testing/index.ts",
  codegen: "packages/codegen/src/index.ts",
};
const esmOnly = { vitest: "packages/emulator/src/vitest/index.ts", cli: "packages/codegen/src/cli.ts" };

// These go into the build, with their licences. The first is ESM only, which Jest cannot require. The others are
// CommonJS, which Node is slow to import: they would add a quarter to what a server's start takes above Node's own.
const bundled = ["@exodus/bytes", "commander", "sorted-btree"];

const shared = {
  tsconfig: "tsconfig.json",
  platform: "node",
  target: "node20",
  dts: true,
  deps: { onlyBundle: bundled },
  copy: bundled.map((name) => ({
    from: `node_modules/${name}/LICENSE`,
    to: `dist/licenses/${name.replace("@", "").replace("/", "-")}`,
  })),
  logLevel: "warn",
  checks: { pluginTimings: false },
  // Short local names load faster. Functions keep their names and lines, for stack traces.
  minify: { mangle: { toplevel: false }, compress: false, codegen: { removeWhitespace: false } },
  outputOptions: {
    comments: { jsdoc: false },
    // A cold start then loads the runtime as one file, without the reading of defaults' source that only tools need.
    codeSplitting: {
      groups: [
        {
          name: "core",
          test: /packages[\\/]core[\\/]src[\\/](?!layouts|json|fields.json-|migrate|tooling|description|model.model\.|fields.default-source)(?!.*\.d\.ts)/,
        },
        // And a server loads the emulator as one file, without the SDK or the readers of templates and imports.
        {
          name: "engine",
          test: /packages[\\/]emulator[\\/]src[\\/]tooling\.ts$/,
        },
      ],
    },
  },
};

/**
 * To import one of Node's modules, Node loads all that it exports lazily: for node:http, the whole of `fetch`. That
 * would be a third of a server's start, so the files that a server loads ask for those modules instead.
 */
const lazyBuiltins = {
  name: "lazy-builtins",
  renderChunk: (code, { name, fileName }) =>
    ["cli", "engine"].includes(name) && fileName.endsWith(".mjs")
      ? code.replace(
          /^import (\{.*\}) from ("node:.*");$/gm,
          (_, names, id) => `const ${names.replaceAll(" as ", ": ")} = process.getBuiltinModule(${id});`,
        )
      : null,
};

/** One character outside ASCII makes V8 decode the whole file, and hold it at two bytes a character. */
const asciiRuntime = {
  name: "ascii-runtime",
  generateBundle(_, files) {
    const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const file of Object.values(files)) {
      if (file.name === "core" && /\.[cm]js$/.test(file.fileName))
        file.code = file.code.replace(/[\x80-\uffff]/g, escaped);
    }
  },
};

// The studio's page, which the command serves as it is built here.
const page = {
  entry: { page: "packages/studio/src/page.tsx" },
  outDir: "dist/studio",
  tsconfig: "packages/studio/tsconfig.json",
  platform: "browser",
  target: "es2023",
  dts: false,
  minify: true,
  deps: { onlyBundle: ["preact"] },
  copy: [
    "packages/studio/src/{index.html,styles/*.css}",
    { from: "node_modules/preact/LICENSE", to: "dist/licenses/preact" },
  ],
  logLevel: "warn",
};

// The CommonJS build is for Jest, and for TypeScript projects that cannot import ESM.
export default defineConfig([
  { ...shared, entry: { ...libraries, ...esmOnly }, format: "esm", plugins: [lazyBuiltins, asciiRuntime] },
  { ...shared, entry: libraries, format: "cjs", plugins: [asciiRuntime] },
  page,
]);
