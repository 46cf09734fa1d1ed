import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { type AppName, writeApp } from "./apps.js";

/** The bytes of a program of one entity, without the SDK and zod. */
export function bundleSize(name: AppName): { minified: number; gzipped: number } {
  const { outputFiles } = buildSync({
    entryPoints: [join(writeApp(name), "app.js")],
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
