import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { type AppName, writeApp } from "./apps.js";

export interface Size {
  readonly minified: number;
  readonly gzipped: number;
}

/** A module with all that it imports but the SDK and zod, minified. */
export function bundle(entry: string): Buffer {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    platform: "node",
    format: "esm",
    external: ["@aws-sdk/*", "zod", "zod/*"],
  });
  return Buffer.concat(outputFiles.map((file) => file.contents));
}

/** The bytes of a program of one entity. */
export function bundleSize(name: AppName): Size {
  const bytes = bundle(join(writeApp(name), "app.js"));
  return { minified: bytes.length, gzipped: gzipSync(bytes).length };
}
