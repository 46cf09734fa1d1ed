import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

function sourcesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (/^(\.|node_modules$)/.test(entry.name)) return [];
    return entry.isDirectory() ? sourcesIn(path) : path.endsWith(".ts") ? [path] : [];
  });
}

/** Turns a folder's TypeScript into JavaScript, file by file. */
export function compile(folder: string, outdir: string = folder): void {
  buildSync({ entryPoints: sourcesIn(folder), outbase: folder, outdir, target: "node20" });
}
