import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

export interface Size {
  readonly minified: number;
  readonly gzipped: number;
}

/** The files that a bundle was made from, and the modules that it still imports. */
export interface Sources {
  readonly files: readonly string[];
  readonly externals: readonly string[];
}

/** A module with all that it imports but the SDK and zod, minified. */
export function bundle(entry: string): Sources & { readonly bytes: Buffer } {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    external: ["@aws-sdk/*", "zod", "zod/*"],
  });
  return {
    bytes: Buffer.concat(outputFiles.map((file) => file.contents)),
    files: Object.keys(metafile.inputs),
    externals: Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path)),
  };
}

/** The bytes of the program in a folder. */
export function bundleSize(folder: string): Size & Sources {
  const { bytes, ...sources } = bundle(join(folder, "app.js"));
  return { minified: bytes.length, gzipped: gzipSync(bytes).length, ...sources };
}
