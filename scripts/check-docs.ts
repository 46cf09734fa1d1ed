// Compiles the `ts` samples of the manual, and declares the models of those that start with "// schema.ts".
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const folder = resolve(".scratch/docs");
const shop = "../../examples/orders";

/** What a sample may use without declaring it. */
const AMBIENT = `
declare const db: import("${shop}/schema.generated.js").Db;
declare const key: import("${shop}/schema.generated.js").OrderKey;
declare const emulator: import("sparsely/emulator").Emulator;
declare const client: import("@aws-sdk/client-dynamodb").DynamoDBClient;
`;

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const write = (name: string, text: string): void => writeFileSync(resolve(folder, name), text);
write("ambient.d.ts", AMBIENT);
write("schema.ts", `export * from "${shop}/schema.js";`);
write("schema.generated.ts", `export * from "${shop}/schema.generated.js";`);
write(
  "tsconfig.json",
  JSON.stringify({ extends: "../../tsconfig.base.json", compilerOptions: { noUnusedLocals: false } }),
);

const schemas: string[] = [];
let count = 0;
const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
for (const page of pages) {
  const text = readFileSync(page, "utf8");
  for (const { 1: code = "", index } of text.matchAll(/^```ts\n(.*?)^```/gms)) {
    // Named after its place, so that an error leads back to it.
    const name = `${basename(page, ".md")}-line-${text.slice(0, index).split("\n").length}.ts`;
    write(name, `${code}\nexport {};\n`);
    if (code.startsWith("// schema.ts")) schemas.push(name);
    count++;
  }
}

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", folder], { stdio: "inherit" });
for (const name of schemas) await import(pathToFileURL(resolve(folder, name)).href);
console.log(`${count} samples compile, and ${schemas.length} schemas load.`);
