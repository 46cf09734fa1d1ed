import { validationError } from "../../errors.js";
import { ThrottledError } from "../../simulation/throttle.js";
import type { Table } from "../../storage/table.js";
import { hasDuplicates } from "./keys.js";
import type { Request } from "./request.js";

interface Part {
  readonly table: Table;
  readonly key: string;
}

/** Refuses a batch that names an item twice. */
export function checkDistinct(parts: readonly Part[]): void {
  if (hasDuplicates(parts)) throw validationError("Provided list of item keys contains duplicates");
}

/**
 * Runs the parts of a batch in order, and returns those left unprocessed: throttled, refused by `run`, or left by an
 * injected fault. If throttling lets none through, the whole batch fails.
 */
export function runBatch<T extends Part>(request: Request, parts: readonly T[], run: (part: T) => boolean): T[] {
  const exposed = parts.filter(({ table }) => request.suffers("unprocessed", table));
  const skipped = new Set(exposed.slice(-(request.fault?.items ?? Math.ceil(exposed.length / 2))));
  const throttles: ThrottledError[] = [];
  const unprocessed = parts.filter((part) => {
    try {
      return skipped.has(part) || !run(part);
    } catch (error) {
      if (!(error instanceof ThrottledError)) throw error;
      throttles.push(error);
      return true;
    }
  });
  if (throttles.length === parts.length) throw throttles[0];
  return unprocessed;
}

/** Groups a batch's parts under the table names that the request used. */
export function byTableName<T extends { readonly tableName: string }>(
  parts: readonly T[],
  describe: (parts: T[], tableName: string) => unknown,
  names: Iterable<string> = new Set(parts.map(({ tableName }) => tableName)),
): object {
  const of = (name: string): T[] => parts.filter(({ tableName }) => tableName === name);
  return Object.fromEntries([...names].map((name) => [name, describe(of(name), name)]));
}
