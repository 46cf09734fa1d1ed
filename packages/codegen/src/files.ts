import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, relative } from "node:path";

/** A path as messages show it: from the working directory, if it is inside it. */
export function shownPath(path: string): string {
  const fromHere = relative(process.cwd(), path);
  return fromHere && !fromHere.startsWith("..") && !isAbsolute(fromHere) ? fromHere : path;
}

/** Whether a file is part of an installed package, and not of the user's project. */
export function isLibrary(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}

/** A file's text with the line ends that we write, whatever a checkout made of them. Undefined if there is none. */
export async function readText(path: string): Promise<string | undefined> {
  try {
    return new TextDecoder().decode(await readFile(path)).replaceAll("\r\n", "\n");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new Error(`Cannot read ${shownPath(path)}: ${(error as Error).message}`, { cause: error });
  }
}

/** Replaces a file in one step, so that no reader sees half of it. */
async function writeText(path: string, text: string): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, text);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw new Error(`Cannot write ${shownPath(path)}: ${(error as Error).message}`, { cause: error });
  }
}

/** A file that `generate` or `infra` keeps up to date. */
export interface GeneratedFile {
  /** Absolute. */
  readonly path: string;
  /** "stale" if it had to change, and was not written. */
  readonly status: "written" | "unchanged" | "stale";
}

/** The text that a file should have. */
export interface Draft {
  readonly path: string;
  readonly text: string;
  /** Whether it has that text already. */
  readonly current: boolean;
}

/** Compares a file with the text that a command has for it. One that `isOurs` does not know is the user's. */
export async function draftFile(
  path: string,
  text: string,
  command: string,
  isOurs: (existing: string) => boolean,
): Promise<Draft> {
  const existing = await readText(path);
  const current = existing === text;
  if (current || !existing?.trim() || isOurs(existing)) return { path, text, current };
  throw new Error(
    `${shownPath(path)} was not written by sparsely ${command}, so it is left alone. Move it, or choose another --out.`,
  );
}

/** Brings a file up to date or, with `check`, only tells whether it is. */
export async function keepFile({ path, text, current }: Draft, check?: boolean): Promise<GeneratedFile> {
  if (current) return { path, status: "unchanged" };
  if (!check) await writeText(path, text);
  return { path, status: check ? "stale" : "written" };
}
