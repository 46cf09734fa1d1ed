import type { Table } from "../../storage/table.js";
import type { Doc } from "../../values/value.js";
import { itemReadCharge } from "./capacity.js";
import { locateKey } from "./keys.js";
import type { Request } from "./request.js";

/** A read of one item, whose key has been checked against its table. */
export interface LocatedRead {
  readonly table: Table;
  readonly key: string;
  /** The key as the request gave it. */
  readonly subject: Doc;
}

/** Checks a key against its table's schema, and finds its item's place. */
export function locateRead(table: Table, subject: Doc): LocatedRead {
  return { table, key: locateKey(table, subject), subject };
}

/** Reads one whole item outside a transaction, and pays for it. */
export function performRead(
  request: Request,
  { table, key, subject }: LocatedRead,
  consistent: boolean,
): Doc | undefined {
  const item = table.view(consistent).items.tree.get(key);
  request.spend([itemReadCharge(table, subject, item, consistent)]);
  return item;
}
