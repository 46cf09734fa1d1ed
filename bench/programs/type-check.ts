import assert from "node:assert/strict";
import { join } from "node:path";
import ts from "typescript";
import { keyFields, type Model, pick, TABLE } from "../models/model.js";
import { manyModels } from "../models/models.js";
import { electroSchema } from "../models/peer-schemas.js";
import { generate, schemaSource, writeProject, zodSource } from "../models/sparsely-schema.js";

export const ENTITIES = 50;
/** The target: this share of ElectroDB's instantiations. */
export const INSTANTIATION_SHARE = 0.25;

const models = manyModels(ENTITIES);
const json = JSON.stringify;

interface Arguments {
  readonly key: string;
  readonly item: string;
  readonly changes: string;
  readonly partition: string;
}

/** Uses every entity. The expected error proves that its types are real, and not `any`. */
function usage(calls: (name: string, given: Arguments) => Record<"get" | "put" | "update" | "query", string>): string {
  const use = (model: Model): string => {
    const item = model.item(0);
    const { get, put, update, query } = calls(model.name, {
      key: json(pick(item, keyFields(model))),
      item: json(item),
      changes: json(model.changes(0)),
      partition: json(pick(item, model.key.partition)),
    });
    return `export async function use${model.name}(): Promise<(number | undefined)[]> {
      const found = ${get};
      // @ts-expect-error
      found?.missing;
      return [found?.total, ${put}.total, ${update}.total, ${query}[0]?.total];
    }`;
  };
  return models.map(use).join("\n");
}

const PROJECTS = {
  Sparsely(): string {
    const calls = usage((name, { key, item, changes, partition }) => ({
      get: `await db.${name}.get(${key})`,
      put: `(await db.${name}.put(${item}))`,
      update: `(await db.${name}.update(${key}, { set: ${changes} }))`,
      query: `(await db.${name}.query.list(${partition}).all())`,
    }));
    const main = `import { createDb } from "./schema.generated.js";\nconst db = createDb();\n${calls}`;
    const folder = writeProject("types-sparsely", { "schema.ts": schemaSource(models), "main.ts": main });
    generate(folder);
    return folder;
  },
  ElectroDB(): string {
    const calls = usage((name, { key, item, changes, partition }) => ({
      get: `(await ${name}.get(${key}).go()).data`,
      put: `(await ${name}.put(${item}).go()).data`,
      update: `(await ${name}.patch(${key}).set(${changes}).go({ response: "all_new" })).data`,
      query: `(await ${name}.query.list(${partition}).go()).data`,
    }));
    const entities = models.map((it) => `const ${it.name} = new Entity(${json(electroSchema(it))}, config);`);
    const head = `import { Entity } from "electrodb";\nconst config = { table: "${TABLE}" };`;
    return writeProject("types-electrodb", { "main.ts": [head, ...entities, calls].join("\n") });
  },
  "The zod schemas alone"(): string {
    const schemas = models.map((it) => `export const ${it.name} = ${zodSource({ map: it.fields })};`);
    return writeProject("types-zod", { "main.ts": ['import * as z from "zod";', ...schemas].join("\n") });
  },
};

/** Checks a project of many entities, as `tsc --strict --skipLibCheck` does. */
export function instantiations(project: keyof typeof PROJECTS): number {
  const program = ts.createProgram([join(PROJECTS[project](), "main.ts")], {
    strict: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
  });
  const errors = ts.getPreEmitDiagnostics(program).map((it) => ts.flattenDiagnosticMessageText(it.messageText, "\n"));
  assert.deepEqual(errors.slice(0, 3), [], `${project} does not compile`);
  return program.getInstantiationCount();
}
