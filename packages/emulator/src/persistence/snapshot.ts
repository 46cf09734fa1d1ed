import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Engine } from "../engine.js";
import { snapshotText } from "./journal.js";
import { Replay } from "./replay.js";
import type { LoadOptions } from "./text-file.js";

/** Writes the tables as they are at the call, and flushes the file. Requests can go on meanwhile. */
export function writeSnapshot(engine: Engine, file: string, gzip = false): Promise<void> {
  const text = snapshotText(engine.db.fork());
  const output = createWriteStream(file, { flush: true });
  return gzip ? pipeline(text, createGzip(), output) : pipeline(text, output);
}

/** Saves a snapshot. The file is either as it was or whole, whenever the process ends. */
export async function saveSnapshot(engine: Engine, file: string): Promise<void> {
  engine.settle();
  const frozen = engine.fork();
  const draft = `${file}.${randomUUID()}.tmp`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeSnapshot(frozen, draft, file.endsWith(".gz"));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Replaces all tables with a snapshot's, once all of it has been read. */
export async function loadSnapshot(engine: Engine, file: string, options: LoadOptions): Promise<void> {
  (await Replay.of(file, "snapshot", options)).install(engine);
}
