import nodePath, { type PlatformPath } from "node:path";
import { SOURCE_EXTENSION } from "./load/load-model.js";

/** How a generated file spells its import of schema.ts: "./schema.js", "./schema.ts" or "./schema". */
export type ImportExtension = "js" | "ts" | "none";

/** Where the repository goes: `out` if that names a file, or else schema.generated.ts in `out` or beside the schema. */
export function outputPath(schema: string, out: string | undefined, path: PlatformPath = nodePath): string {
  if (out !== undefined && /\.(d\.[cm]?ts|jsx)$/.test(out)) {
    throw new Error(`--out cannot be ${out}. Name a folder, or a file that ends in .ts or .js.`);
  }
  if (out !== undefined && SOURCE_EXTENSION.test(out)) return path.resolve(out);
  const { dir, name, ext } = path.parse(schema);
  return path.resolve(out ?? dir, `${name}.generated${ext.replace(/x$/, "")}`);
}

/** schema.lock.json, beside schema.ts. */
export function lockPath(schema: string): string {
  return schema.replace(SOURCE_EXTENSION, ".lock.json");
}

/** The declaration file beside a JavaScript output. Undefined for a TypeScript one. */
export function declarationPath(output: string): string | undefined {
  return /\.[cm]?js$/.test(output) ? output.replace(/\.([cm]?)js$/, ".d.$1ts") : undefined;
}

/** How the output imports the schema. */
export function importSpecifier(
  output: string,
  schema: string,
  extension: ImportExtension,
  path: PlatformPath = nodePath,
): string {
  const relative = path.relative(path.dirname(output), schema);
  if (path.isAbsolute(relative)) throw new Error("The generated file has to be on the same drive as the schema.");
  const specifier = relative.replaceAll(path.sep, "/").replace(/^(?!\.\.\/)/, "./");
  if (extension === "ts") return specifier;
  // No resolver finds .mts or .cts without an extension.
  const plain = extension === "none" ? specifier.replace(/\.[jt]sx?$/, "") : specifier;
  return plain.replace(/\.([cm]?)tsx?$/, ".$1js");
}
