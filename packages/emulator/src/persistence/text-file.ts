import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";

/** How far a load has come. */
export interface LoadProgress {
  /** The file being read. */
  file: string;
  /** The bytes of it that have been read, as they are on disk. */
  bytes: number;
  totalBytes: number;
  /** The items read so far, from all files. */
  items: number;
}

/** The options of loading a snapshot, a data folder or items. */
export interface LoadOptions {
  /** Called as each part of a file has been read. If it throws, the load ends and changes nothing. */
  onProgress?: (progress: LoadProgress) => void;
}

/** A file cannot be loaded. The emulator is as it was. */
export class DataFileError extends Error {
  override readonly name = "DataFileError";

  constructor(
    /** The file's path. */
    readonly file: string,
    /** The line on which the bad record begins, counted from 1, if a record is at fault. */
    readonly line: number | undefined,
    problem: string,
  ) {
    super(`${file}${line === undefined ? "" : `, line ${line}`}: ${problem}`);
  }
}

/** The most characters in one record. An item of 400 KB stays below it, however it is escaped. */
export const MAX_RECORD_LENGTH = 64 * 1024 * 1024;

const GZIP_MAGIC = 0x1f8b;
const CHUNK_BYTES = 256 * 1024;

const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder, not a file",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text. Save it as UTF-8",
  Z_BUF_ERROR: "its gzip data is cut short",
  Z_DATA_ERROR: "its gzip data is damaged",
};

/** The text of a file, gzipped or not, piece by piece. A character that the file's end cuts short is left out. */
export async function* readText(file: string): AsyncGenerator<{ text: string; bytes: number; totalBytes: number }> {
  let source: Readable | undefined;
  try {
    const handle = await open(file);
    const raw = handle.createReadStream({ highWaterMark: CHUNK_BYTES, start: 0 });
    source = raw;
    const { size: totalBytes } = await handle.stat();
    // This is what a command that failed leaves behind its ">".
    if (totalBytes === 0) throw new Error("it is empty");
    const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0);
    if (buffer.readUInt16BE() === GZIP_MAGIC)
      source = pipeline(raw, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    const decoder = new TextDecoder("utf-8", { fatal: true });
    for await (const chunk of source) {
      yield { text: decoder.decode(chunk, { stream: true }), bytes: raw.bytesRead, totalBytes };
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new DataFileError(file, undefined, PROBLEMS[code] ?? message);
  } finally {
    source?.destroy();
  }
}

/** Runs `read`, and blames whatever it throws on a line of a file. */
export function atLine<T>(file: string, line: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { message } = error as Error;
    throw new DataFileError(
      file,
      line,
      error instanceof SyntaxError ? `this is not valid JSON: ${message.replace(/\s+/g, " ")}` : message,
    );
  }
}
