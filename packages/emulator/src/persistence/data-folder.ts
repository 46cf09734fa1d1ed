import { appendFileSync, closeSync, existsSync, fstatSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Engine } from "../engine.js";
import type { Mutation } from "../storage/database.js";
import { lockFolder } from "./folder-lock.js";
import { groupText } from "./journal.js";
import { Replay } from "./replay.js";
import { writeSnapshot } from "./snapshot.js";
import type { LoadOptions } from "./text-file.js";

/** The options of `emulator.persist`. */
export interface PersistOptions extends LoadOptions {
  /** Called once if the folder can no longer be written. From then on, every request fails with a 500. */
  onError?: (error: Error) => void;
}

/** A folder in which an emulator is keeping its tables. */
export interface DataFolder {
  /** Stops keeping changes, and lets another emulator open the folder. */
  close(): Promise<void>;
}

// Rewriting once the log is as long as the snapshot costs a constant amount for each byte logged.
const MIN_LOG_LENGTH = 4 * 1024 * 1024;

/** One file: a snapshot, and then each request's changes, appended before its reply is sent. */
class Log {
  private descriptor: number | undefined;
  private snapshotBytes = 0;
  private loggedLength = 0;
  /** While a new snapshot is being written, the changes that it lacks. */
  private missed: (readonly Mutation[])[] | undefined;
  private compaction: Promise<void> | undefined;
  private failure: Error | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly file: string,
    private readonly onError: PersistOptions["onError"],
  ) {}

  open(): void {
    this.descriptor = openSync(this.file, "a");
    this.snapshotBytes = fstatSync(this.descriptor).size;
    this.loggedLength = 0;
  }

  readonly append = (mutations: readonly Mutation[]): void => {
    if (this.failure) throw this.failure;
    try {
      // There is no file yet while the first snapshot is being written.
      if (this.descriptor !== undefined) this.loggedLength += appendGroup(this.descriptor, mutations);
    } catch (error) {
      throw this.fail(error);
    }
    this.missed?.push(mutations);
    if (this.missed || this.loggedLength < Math.max(MIN_LOG_LENGTH, this.snapshotBytes)) return;
    // A failure has been reported through `fail`.
    this.compaction = this.compact().catch(() => {});
  };

  /** Replaces the file with a fresh snapshot. Until the rename, the old file goes on taking every change. */
  async compact(): Promise<void> {
    const draft = `${this.file}.tmp`;
    const missed: (readonly Mutation[])[] = [];
    this.missed = missed;
    try {
      await writeSnapshot(this.engine, draft);
      const descriptor = openSync(draft, "a");
      try {
        for (const mutations of missed) appendGroup(descriptor, mutations);
      } finally {
        closeSync(descriptor);
      }
      // Windows cannot replace a file that is open.
      this.closeFile();
      renameSync(draft, this.file);
      this.open();
    } catch (error) {
      const failure = this.fail(error);
      rmSync(draft, { force: true });
      throw failure;
    } finally {
      this.missed = undefined;
    }
  }

  // Memory is now ahead of the file, so even a request that changes nothing could confirm a write that was not kept.
  private fail(cause: unknown): Error {
    if (this.failure) return this.failure;
    this.failure = new Error(`Cannot write ${this.file}: ${(cause as Error).message}`, { cause });
    this.engine.faults.inject({ kind: "serverError", times: Number.POSITIVE_INFINITY });
    this.onError?.(this.failure);
    return this.failure;
  }

  private closeFile(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  async close(): Promise<void> {
    await this.compaction;
    if (this.descriptor !== undefined && !this.failure) fsyncSync(this.descriptor);
    this.closeFile();
  }
}

function appendGroup(descriptor: number, mutations: readonly Mutation[]): number {
  let length = 0;
  for (const text of groupText(mutations)) {
    appendFileSync(descriptor, text);
    length += text.length;
  }
  return length;
}

/** Loads a folder's tables, or starts it with the engine's if it has none, and logs every change from then on. */
export async function openDataFolder(engine: Engine, folder: string, options: PersistOptions): Promise<DataFolder> {
  const { db } = engine;
  const file = join(folder, "data.jsonl");
  await mkdir(folder, { recursive: true });
  const unlock = await lockFolder(folder);
  const log = new Log(engine, file, options.onError);
  try {
    const replay = existsSync(file) ? await Replay.of(file, "log", options) : undefined;
    if (replay && db.tables.size > 0) {
      throw new Error(`Both ${folder} and the emulator hold data. Call persist before creating any table.`);
    }
    replay?.install(engine);
    db.listeners.add(log.append);
    if (replay?.groups === 1 && !replay.isTorn) log.open();
    else await log.compact();
  } catch (error) {
    db.listeners.delete(log.append);
    await unlock();
    throw error;
  }
  let closed: Promise<void> | undefined;
  return {
    close() {
      db.listeners.delete(log.append);
      closed ??= log.close().finally(unlock);
      return closed;
    },
  };
}
