import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { BENCH } from "../harness/paths.js";
import { type AppName, writeApp } from "./apps.js";

export interface Size {
  readonly minified: number;
  readonly gzipped: number;
}

/** The bytes of a program of one entity, without the SDK and zod. */
export function bundleSize(name: AppName): Size {
  return sizeOf({ entryPoints: [join(writeApp(name), "app.js")] });
}

/** The bytes of some of core's source files, with all that they import. */
export function sourceSize(files: readonly string[]): Size {
  const contents = files.map((file) => `export * from "./${file}.ts";`).join("");
  return sizeOf({ stdin: { contents, resolveDir: join(BENCH, "../packages/core/src") } });
}

function sizeOf(source: Pick<BuildOptions, "entryPoints" | "stdin">): Size {
  const { outputFiles } = buildSync({
    ...source,
    bundle: true,
    minify: true,
    write: false,
    platform: "node",
    format: "esm",
    external: ["@aws-sdk/*", "zod", "zod/*"],
  });
  const bytes = Buffer.concat(outputFiles.map((file) => file.contents));
  return { minified: bytes.length, gzipped: gzipSync(bytes).length };
}
