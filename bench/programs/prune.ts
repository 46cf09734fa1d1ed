// How much of the minified bundle a plain model can run. A bundler keeps a function whole, and cannot tell which
// methods of a database are called, so no tree shaking or splitting by feature could leave less than the last figure.
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createEmulator } from "sparsely/emulator";
import type { Generated } from "../models/sparsely-schema.js";
import { tableInput } from "../models/table.js";
import { writeApp } from "./apps.js";
import { bundle } from "./bundle-size.js";
import { TOURS } from "./tours.js";

/** The bytes that are left after each tour, without the functions that have not been called yet. */
export async function codeInUse(): Promise<Map<string, number>> {
  const folder = writeApp("Sparsely");
  const text = bundle(join(folder, "schema.generated.js")).bytes.toString();
  const url = pathToFileURL(join(folder, "bundle.js"));
  writeFileSync(url, text);
  const emulator = createEmulator();
  emulator.execute("CreateTable", tableInput(1));

  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: false });
  const { createDb }: Generated<"Order"> = await import(url.href);
  const db = createDb({ client: emulator.client(), cursorSecret: "sixteen characters", beforeWrite: () => undefined });
  const everRan = new Uint8Array(text.length);
  const sizes = new Map<string, number>();
  for (const [name, tour] of Object.entries(TOURS)) {
    await tour(db, emulator);
    const { result } = await session.post("Profiler.takePreciseCoverage");
    const ran = new Uint8Array(text.length);
    // Ranges come outermost first, so each overrides those around it.
    for (const { ranges } of result.find((script) => script.url === url.href)?.functions ?? []) {
      for (const { startOffset, endOffset, count } of ranges) ran.fill(Math.sign(count), startOffset, endOffset);
    }
    for (const [at, flag] of ran.entries()) if (flag) everRan[at] = 1;
    sizes.set(name, everRan.filter(Boolean).length);
  }
  session.disconnect();
  return sizes;
}
