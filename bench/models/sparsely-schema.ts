import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Conditional, Database, DbOptions, EntityTypes, Query, Repository } from "sparsely";
import { compile } from "../harness/compile.js";
import { BUILD, CLI } from "../harness/paths.js";
import { type Field, type Item, type Key, type Model, TABLE, template } from "./model.js";

export function zodSource(field: Field): string {
  if (typeof field === "string") return `z.${field}()`;
  if ("oneOf" in field) return `z.enum(${JSON.stringify(field.oneOf)})`;
  if ("list" in field) return `z.array(${zodSource(field.list)})`;
  const members = Object.entries(field.map).map(([name, member]) => `${name}: ${zodSource(member)}`);
  return `z.object({ ${members.join(", ")} })`;
}

/** A schema file in which each entity has the query `list`. `indexOptions` join those of each query on the index. */
export function schemaSource(models: readonly Model[], indexOptions: object = {}, zod: string = "zod"): string {
  const entities = models.map((model) => {
    const templates = ({ partition, sort }: Key): object => ({
      partition: template(model, partition, (name) => `{${name}}`),
      sort: template(model, sort, (name) => `{${name}}`),
    });
    const list = model.index ? { index: "gsi1", ...templates(model.index), ...indexOptions } : {};
    return `export const ${model.name} = entity(main, "${model.name}", {
      schema: ${zodSource({ map: model.fields })},
      key: ${JSON.stringify(templates(model.key))},
      queries: ${JSON.stringify({ list })},
    });`;
  });
  return `import { entity, table } from "sparsely";
    import * as z from "${zod}";
    export const main = table({
      name: "${TABLE}",
      key: { partition: "pk", sort: "sk" },
      globalIndexes: { gsi1: { partition: "gsi1pk", sort: "gsi1sk" } },
    });
    ${entities.join("\n")}`;
}

/** Writes files into a new folder of the build, and gives its path. */
export function writeProject(name: string, files: Readonly<Record<string, string>>): string {
  const folder = join(BUILD, "projects", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

/** Runs `sparsely generate` on a folder's schema.ts, and gives what it printed. */
export function generate(folder: string, nodeFlags: readonly string[] = []): string {
  const command = ["--no-warnings", ...nodeFlags, CLI, "generate", "schema.ts"];
  return execFileSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
}

interface AnyTypes extends Record<Exclude<keyof EntityTypes, "expect">, Item> {
  expect: Conditional<Item>;
}

export interface AnyRepository extends Repository<AnyTypes> {
  readonly query: { list(key: Item | Item[], options?: object): Query<Item> };
}

/** A generated database whose entities have the given names. */
export type AnyDb<Name extends string> = Record<Name, AnyRepository> & Database<Record<Name, AnyTypes>, unknown>;

export interface Generated<Name extends string> {
  readonly schema: object;
  createDb(options: DbOptions<string, unknown>): AnyDb<Name>;
}

/** Generates a repository as users do, and imports it. */
export async function loadGenerated<Name extends string>(project: string, source: string): Promise<Generated<Name>> {
  const folder = writeProject(project, { "schema.ts": source });
  generate(folder);
  compile(folder);
  const load = (file: string): Promise<Generated<Name>> => import(pathToFileURL(join(folder, file)).href);
  return { schema: await load("schema.js"), createDb: (await load("schema.generated.js")).createDb };
}
