import type { ConsumedCapacity } from "@aws-sdk/client-dynamodb";
import type { Charge } from "../../simulation/charge.js";
import type { Layout } from "../../storage/layout.js";
import type { Change, Table } from "../../storage/table.js";
import { equal } from "../../values/compare.js";
import type { Doc } from "../../values/value.js";
import type { Request } from "./request.js";

/** The bytes that one read unit pays for. */
export const READ_UNIT_BYTES = 4096;

/** The units for reading so many bytes. */
export function readUnits(bytes: number, consistent: boolean): number {
  return Math.max(1, Math.ceil(bytes / READ_UNIT_BYTES)) / (consistent ? 1 : 2);
}

/** The units for writing the larger of two items. */
export function writeUnits(one: Doc | undefined, other?: Doc): number {
  return Math.max(1, Math.ceil(Math.max(one?.size ?? 0, other?.size ?? 0) / 1024));
}

/** A charge for writing to the partition that holds `item`. */
export function writeCharge(table: Table, layout: Layout, item: Doc, units: number): Charge {
  return { table, layout, mode: "write", units, item, itemsRead: 0, itemsReturned: 0 };
}

/** A charge for reading the item at `key`, which may be absent. A transaction doubles it. */
export function itemReadCharge(table: Table, key: Doc, item: Doc | undefined, consistent: boolean, factor = 1): Charge {
  const units = readUnits(item?.size ?? 0, consistent) * factor;
  const found = item ? 1 : 0;
  return { table, layout: table.primary, mode: "read", units, item: key, itemsRead: found, itemsReturned: found };
}

/** What a change costs. A transaction doubles the table's part, but not the indexes'. */
export function changeCharges({ table, before, after, indexes }: Change, key: Doc, factor = 1): Charge[] {
  const charges = [writeCharge(table, table.primary, key, writeUnits(before, after) * factor)];
  for (const { index, oldKey, newKey, oldEntry, newEntry } of indexes) {
    if (oldKey !== newKey) {
      if (oldEntry) charges.push(writeCharge(table, index, oldEntry, writeUnits(oldEntry)));
      if (newEntry) charges.push(writeCharge(table, index, newEntry, writeUnits(newEntry)));
    } else if (!equal(oldEntry, newEntry)) {
      charges.push(writeCharge(table, index, newEntry as Doc, writeUnits(oldEntry, newEntry)));
    }
  }
  return charges;
}

interface WantsCapacity {
  readonly ReturnConsumedCapacity?: string;
}

function sum(charges: readonly Charge[], splitByMode: boolean): ConsumedCapacity {
  const CapacityUnits = charges.reduce((total, { units }) => total + units, 0);
  if (!splitByMode || !charges[0]) return { CapacityUnits };
  return { CapacityUnits, [charges[0].mode === "read" ? "ReadCapacityUnits" : "WriteCapacityUnits"]: CapacityUnits };
}

function byIndex(charges: readonly Charge[], kind: Layout["kind"], splitByMode: boolean): object | undefined {
  const indexes = new Set(charges.map(({ layout }) => layout).filter((layout) => layout.kind === kind));
  if (indexes.size === 0) return undefined;
  const of = (index: Layout): Charge[] => charges.filter(({ layout }) => layout === index);
  return Object.fromEntries([...indexes].map((index) => [index.name, sum(of(index), splitByMode)]));
}

/** The ConsumedCapacity of a request, table by table. Transactions also say whether the units were read or write. */
export function consumedByTable(request: Request, input: WantsCapacity, inTransaction = false): object[] | undefined {
  const detail = input.ReturnConsumedCapacity;
  if (detail === undefined || detail === "NONE") return undefined;
  return [...new Set(request.charges.map(({ table }) => table))].map((table) => {
    const charges = request.charges.filter((charge) => charge.table === table);
    const total = { TableName: table.name, ...sum(charges, inTransaction) };
    if (detail === "TOTAL") return total;
    const onTable = charges.filter(({ layout }) => layout.kind === "table");
    return {
      ...total,
      Table: sum(onTable, inTransaction),
      GlobalSecondaryIndexes: byIndex(charges, "global", inTransaction),
      LocalSecondaryIndexes: byIndex(charges, "local", inTransaction),
    };
  });
}

/** The ConsumedCapacity of a request on one table. */
export function consumed(request: Request, input: WantsCapacity): object | undefined {
  return consumedByTable(request, input)?.[0];
}
