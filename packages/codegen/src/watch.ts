import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, type FSWatcher, watch as watchFolder } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { shownPath } from "./files.js";
import { findSchema } from "./load/load-model.js";
import { openSources } from "./load/sources.js";

/** An editor saves in several steps. */
const SETTLE_MS = 50;

/**
 * Runs the command with `args` whenever the schema, or a file that it imports, changes. Each run is a new process,
 * because Node cannot unload a module, and a schema can crash.
 */
export async function watch(schemaPath: string, args: readonly string[]): Promise<never> {
  const schema = findSchema(schemaPath);
  let sources = new Set([schema]);
  let failed = false;
  let notify = (): void => {};
  const watchers = new Map<string, FSWatcher>();
  // Folders, because a watch on a file ends when an editor replaces it.
  const follow = (): void => {
    for (const folder of new Set([...sources].map((file) => dirname(file)))) {
      if (watchers.has(folder) || !existsSync(folder)) continue;
      const watcher = watchFolder(folder, (_, name) => {
        // After a failure, the cure may be a file that did not exist.
        if (!name || sources.has(join(folder, name)) || (failed && /\.([cm]?[jt]sx?|json)$/.test(name))) notify();
      });
      watchers.set(
        folder,
        watcher.on("error", () => watchers.delete(folder)),
      );
    }
  };
  for (;;) {
    const changed = new Promise<void>((resolve) => {
      notify = resolve;
    });
    try {
      sources = new Set(openSources(schema).files);
    } catch {
      // The run below says what is wrong, and the files known so far stay watched.
    }
    follow();
    const [exitCode] = await once(fork(process.argv[1] as string, args), "exit");
    failed = exitCode !== 0;
    console.error(`Watching ${shownPath(schema)} for changes…`);
    await changed;
    await setTimeout(SETTLE_MS);
  }
}
