// The floor of a program's size and start. A bundler keeps a function whole, and cannot tell which methods of a
// database are called, so no tree shaking or splitting by feature could leave less than this does.
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import type { Generated } from "../models/sparsely-schema.js";
import { bundle } from "./bundle-size.js";
import { tour } from "./tour.js";

/** Where each function of a module starts, of those that the tour does not call. */
async function uncalledIn(file: string): Promise<Set<number>> {
  const { href } = pathToFileURL(file);
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.startPreciseCoverage", { callCount: true });
  await tour((await import(href)) as Generated<"Order">);
  const { result } = await session.post("Profiler.takePreciseCoverage");
  session.disconnect();
  const ranges = result
    .filter(({ url }) => url === href)
    .flatMap(({ functions }) => functions.flatMap((it) => it.ranges));
  return new Set(ranges.filter(({ count }) => count === 0).map(({ startOffset }) => startOffset));
}

function withEmptyBodies(text: string, starts: ReadonlySet<number>): string {
  const source = ts.createSourceFile("bundle.js", text, ts.ScriptTarget.Latest);
  let [kept, from] = ["", 0];
  const visit = (node: ts.Node): void => {
    const body = ts.isFunctionLike(node) && "body" in node && starts.has(node.getStart(source)) && node.body;
    if (body) [kept, from] = [`${kept}${text.slice(from, body.pos)}{}`, body.end];
    else ts.forEachChild(node, visit);
  };
  visit(source);
  return kept + text.slice(from);
}

/** Makes a project's generated file one minified module, with Sparsely in it, less all that the tour does not call. */
export async function prune(folder: string): Promise<void> {
  const [generated, whole, emptied] = ["schema.generated.js", "whole.js", "emptied.js"].map((it) =>
    join(folder, it),
  ) as [string, string, string];
  const text = bundle(generated).bytes.toString();
  writeFileSync(whole, text);
  writeFileSync(emptied, withEmptyBodies(text, await uncalledIn(whole)));
  writeFileSync(generated, bundle(emptied).bytes);
}
