import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { describe, expect, onTestFinished, test } from "vitest";
import { dependenciesOf } from "../../src/load/sources.js";
import { createProject, inRepository, noteSchema } from "./project.js";

describe("--watch", () => {
  const project = createProject({
    "schema.ts": `import { more } from "./later/fields.js";\nsetInterval(() => {}, 1000);\n${noteSchema("...more")}`,
  });

  test("outlives a failure and a schema's timers, and notices an import that appears", async () => {
    const args = ["generate", project.path("schema.ts"), "--watch", "--out", project.path("db.ts")];
    const child = spawn(
      process.execPath,
      ["--import", "tsx/esm", inRepository("packages/codegen/src/cli.ts"), ...args],
      {
        cwd: inRepository(""),
        env: { TSX_TSCONFIG_PATH: inRepository("tsconfig.base.json") },
      },
    );
    const closed = once(child, "close");
    onTestFinished(() => child.kill() && closed);
    const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
    const nextLine = async () => (await lines.next()).value;

    expect(await nextLine()).toContain("schema.ts:1: Cannot find module './later/fields.js'");
    expect(await nextLine()).toMatch(/^Watching/);
    project.write("later/fields.ts", 'import { z } from "zod";\nexport const more = { added: z.date() };');
    expect(await nextLine()).toMatch(/^Watching/);
    expect(project.read("db.ts")).toContain("  added: Date;");
  });
});

describe("what is watched", () => {
  const watched = {
    "schema.ts": 'import "@lib/a.js";\nimport "zod";\nconst data = require("./data.json");',
    "lib/a.ts": 'export * from "./b.js";\nimport "../schema.js";',
    "lib/b.js": "",
    "lib/b.d.ts": "",
    "data.json": "{}",
    "tsconfig.json": '{ "extends": "./base.json" } // A comment',
    "base.json": '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
  };
  const project = createProject({ ...watched, "unrelated.ts": "" });

  test("is the imports and their settings, and no library", () => {
    const files = dependenciesOf(project.path("schema.ts"));
    expect(files).toEqual(expect.arrayContaining(Object.keys(watched).map(project.path)));
    expect(files.filter((file) => /unrelated|node_modules/.test(file))).toEqual([]);
  });
});
