import type { DbOptions } from "../run/options.js";

export function openDatabase<Db>(_schema: object, _fingerprint: string, _options: DbOptions = {}): Db {
  throw new Error("in progress");
}
