import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Model } from "#core/model/model.js";
import { readText, shownPath } from "../files.js";
import { loadModule, SOURCE_EXTENSION } from "../load/load-model.js";
import { located } from "./checks.js";
import { type CheckedWorkload, parseWorkload } from "./parse-workload.js";

const MAX_BYTES = 32 * 1024 ** 2;

/** Reads a workload file, and checks it against the model. */
export async function loadWorkload(model: Model, file: string): Promise<CheckedWorkload> {
  const path = resolve(file);
  const shown = shownPath(path);
  const json = /\.jsonc?$/i.test(path);
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new Error(`${shown}: there is no such file.`);
  if (!found.isFile() || !(json || SOURCE_EXTENSION.test(path))) {
    throw new Error(`${shown}: a workload is a TypeScript, JavaScript or JSON file.`);
  }
  if (found.size > MAX_BYTES) throw new Error(`${shown}: a workload is 32 MB at most. A few samples are enough.`);
  const given = json ? await parseJson((await readText(path)) ?? "", shown) : (await loadModule(path)).default;
  if (given === undefined) throw new Error(`${shown}: write the workload as the default export.`);
  try {
    return parseWorkload(model, given, json);
  } catch (error) {
    throw located(shown, error);
  }
}

/** JSON as tsconfig has it, with comments and trailing commas. */
async function parseJson(text: string, shown: string): Promise<unknown> {
  if (text.includes("\0")) throw new Error(`${shown} is not UTF-8 text. Save it as UTF-8.`);
  const { ts } = await import("ts-morph");
  const source = ts.parseJsonText("workload.json", text);
  const fault = (position: number, message: string): Error =>
    new Error(`${shown}:${source.getLineAndCharacterOfPosition(position).line + 1}: ${message}`);
  const { config, error } = ts.parseConfigFileTextToJson("workload.json", text);
  const root = source.statements[0]?.expression;
  if (!root || (!ts.isObjectLiteralExpression(root) && error?.code === 5092)) {
    throw fault(0, "a workload is one JSON object.");
  }
  if (error)
    throw fault(error.start ?? 0, `this is not JSON: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`);
  // Of two requests with one name, the first would vanish from the bill.
  const checkRepeats: Parameters<typeof ts.forEachChild<void>>[1] = (node) => {
    const names = new Set<string>();
    for (const { name } of ts.isObjectLiteralExpression(node) ? node.properties : []) {
      if (!name || !ts.isStringLiteral(name)) continue;
      if (names.has(name.text)) throw fault(name.end, `"${name.text}" is given twice. Rename or remove one.`);
      names.add(name.text);
    }
    ts.forEachChild(node, checkRepeats);
  };
  checkRepeats(root);
  return config;
}
