import { ServiceError } from "../../errors.js";
import { type Change, collectionGrowth, type Table } from "../../storage/table.js";
import type { Doc } from "../../values/value.js";
import type { Request } from "./request.js";

const GB = 1024 ** 3;

/** The error for a write that would take an item collection past its limit. */
export function collectionTooLarge(): ServiceError {
  return new ServiceError("ItemCollectionSizeLimitExceededException", "Collection size exceeded.");
}

/** The first of some changes, made in order, that would grow an item collection past its limit. */
export function findOverflow(request: Request, changes: readonly Change[]): Change | undefined {
  let grown: Map<string, number> | undefined;
  for (const change of changes) {
    const { table, before, after } = change;
    if (!table.hasLocalIndex || before === after) continue;
    const collection = table.collectionOf((after ?? before) as Doc);
    const id = `${table.name}/${collection}`;
    const growth = collectionGrowth(change);
    const bytes = (grown?.get(id) ?? table.collectionBytes(collection)) + growth;
    if (growth > 0 && bytes > request.world.settings.itemCollectionLimitBytes) return change;
    grown ??= new Map();
    grown.set(id, bytes);
  }
  return undefined;
}

interface WantsMetrics {
  readonly ReturnItemCollectionMetrics?: string;
}

/** The ItemCollectionMetrics after a write to the item at `key`. */
export function collectionMetrics(input: WantsMetrics, table: Table, key: Doc): object | undefined {
  if (input.ReturnItemCollectionMetrics !== "SIZE" || !table.hasLocalIndex) return undefined;
  const gigabytes = Math.floor(table.collectionBytes(table.collectionOf(key)) / GB);
  return {
    ItemCollectionKey: key.pick(table.primary.partition.map(({ name }) => name)),
    SizeEstimateRangeGB: [gigabytes, gigabytes + 1],
  };
}

/** The ItemCollectionMetrics of a batch or a transaction: by table, one entry for each collection written. */
export function collectionMetricsByTable(
  input: WantsMetrics,
  written: readonly { readonly table: Table; readonly subject: Doc }[],
): object | undefined {
  const byTable = new Map<string, Map<string, object>>();
  for (const { table, subject } of written) {
    const metrics = collectionMetrics(input, table, subject);
    if (metrics)
      byTable.set(table.name, (byTable.get(table.name) ?? new Map()).set(table.collectionOf(subject), metrics));
  }
  if (byTable.size === 0) return undefined;
  return Object.fromEntries([...byTable].map(([name, collections]) => [name, [...collections.values()]]));
}
