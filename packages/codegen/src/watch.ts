import { fork } from "node:child_process";
import { once } from "node:events";
import { stat } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { shownPath } from "./files.js";
import { findSchema } from "./load/load-model.js";
import { dependenciesOf } from "./load/sources.js";

/** Polled, because events miss a file that does not exist yet, a folder that is replaced, and a container's mounts. */
const POLL_MS = 200;

/** An editor saves in several steps. */
const SETTLE_MS = 50;

/** Text that changes whenever one of the files is written, made or removed. */
async function stampOf(files: readonly string[]): Promise<string> {
  const found = await Promise.all(files.map((file) => stat(file).catch(() => undefined)));
  return found.map((it) => it && `${it.ino} ${it.size} ${it.ctimeMs}`).join();
}

/** Yields at once, and then after each change to the schema or to a file that it imports. */
export async function* changesTo(schema: string): AsyncGenerator<void> {
  let files = [schema];
  for (;;) {
    const stamp = await stampOf(files);
    const current = dependenciesOf(schema);
    // The stamp has to be older than the list, or an import added between the two would go unwatched.
    if (current.join("\0") !== files.join("\0")) {
      files = current;
      continue;
    }
    yield;
    while ((await stampOf(files)) === stamp) await setTimeout(POLL_MS);
    await setTimeout(SETTLE_MS);
  }
}

/** Runs the command with `args` on each change, as a new process: Node cannot unload a module, and a schema can crash. */
export async function watch(schemaPath: string, args: readonly string[]): Promise<void> {
  const schema = findSchema(schemaPath);
  for await (const _ of changesTo(schema)) {
    await once(fork(process.argv[1] as string, args), "exit");
    console.error(`Watching ${shownPath(schema)} for changes…`);
  }
}
