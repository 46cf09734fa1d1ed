import type {
  CreateTableCommandInput,
  GlobalSecondaryIndex,
  GlobalSecondaryIndexDescription,
  TableDescription,
} from "@aws-sdk/client-dynamodb";
import type { Scope } from "../session.js";
import { type Task, updateTask } from "./live-table.js";

type Described = Pick<GlobalSecondaryIndexDescription, "ProvisionedThroughput" | "OnDemandThroughput">;
type Settings = Pick<GlobalSecondaryIndex, "ProvisionedThroughput" | "OnDemandThroughput">;

/** What a table or index is provisioned with or, on demand, capped at. */
export interface Capacity {
  readonly onDemand: boolean;
  readonly read: number | undefined;
  readonly write: number | undefined;
}

/** A table that has always been provisioned has no BillingModeSummary. */
export function isOnDemand(live: TableDescription): boolean {
  return live.BillingModeSummary?.BillingMode === "PAY_PER_REQUEST";
}

export function capacityOf(
  { ProvisionedThroughput: fixed, OnDemandThroughput: max }: Described,
  onDemand: boolean,
): Capacity {
  const [read, write] = (
    onDemand
      ? [max?.MaxReadRequestUnits, max?.MaxWriteRequestUnits]
      : [fixed?.ReadCapacityUnits, fixed?.WriteCapacityUnits]
  ).map((units = 0) => (units > 0 ? units : undefined));
  return { onDemand, read, write };
}

export function describeCapacity({ onDemand, read, write }: Capacity): string {
  const units = [read && `${read} read`, write && `${write} write`].filter(Boolean).join(" and ");
  return onDemand ? `on demand${units && `, at most ${units} units`}` : `provisioned, ${units} units`;
}

/** The settings that take a table or index from one capacity to another. -1 lifts a cap. */
export function settingsFor({ onDemand, read, write }: Capacity, old?: Capacity): Settings {
  if (!onDemand) return { ProvisionedThroughput: { ReadCapacityUnits: read, WriteCapacityUnits: write } };
  const lift = (side: "read" | "write"): number | undefined => (old?.onDemand && old[side] ? -1 : undefined);
  const caps = { MaxReadRequestUnits: read ?? lift("read"), MaxWriteRequestUnits: write ?? lift("write") };
  return Object.values(caps).some(Boolean) ? { OnDemandThroughput: caps } : {};
}

/** Brings billing and capacity to what is declared, in one request. `dropped` indexes are gone by then. */
export function capacityTask(
  scope: Scope,
  wanted: CreateTableCommandInput,
  live: TableDescription,
  dropped: readonly string[],
): Task | undefined {
  const onDemand = wanted.BillingMode === "PAY_PER_REQUEST";
  const differences = (table: TableDescription): { index: string | undefined; from: Capacity; to: Capacity }[] => {
    const indexes = (table.GlobalSecondaryIndexes ?? []).filter(({ IndexName }) => !dropped.includes(`${IndexName}`));
    const pairs = indexes.map((index) => {
      const declared = wanted.GlobalSecondaryIndexes?.find(({ IndexName }) => IndexName === index.IndexName);
      // An index that the schema does not declare keeps its capacity, unless the billing mode changes under it.
      const kept = onDemand || !isOnDemand(table) ? index : wanted;
      return { index: index.IndexName, from: index as Described, to: declared ?? kept };
    });
    return [{ index: undefined, from: table, to: wanted }, ...pairs]
      .map(({ index, from, to }) => ({
        index,
        from: capacityOf(from, isOnDemand(table)),
        to: capacityOf(to, onDemand),
      }))
      .filter(({ from, to }) => describeCapacity(from) !== describeCapacity(to));
  };
  const changes = differences(live);
  if (changes.length === 0) return undefined;
  const parts = changes.map(
    ({ index, from, to }) =>
      `${index ? `index "${index}"` : "the table"} from (${describeCapacity(from)}) to (${describeCapacity(to)})`,
  );
  const own = changes.find(({ index }) => index === undefined);
  const updates = changes.flatMap(({ index, from, to }) => {
    const settings = settingsFor(to, from);
    return index && Object.keys(settings).length ? [{ Update: { IndexName: index, ...settings } }] : [];
  });
  return updateTask(
    scope,
    { kind: "updateCapacity", summary: `Change ${parts.join(", and ")}.` },
    {
      ...(onDemand !== isOnDemand(live) && { BillingMode: wanted.BillingMode }),
      ...(own && settingsFor(own.to, own.from)),
      ...(updates.length > 0 && { GlobalSecondaryIndexUpdates: updates }),
    },
    (table) => differences(table).length === 0,
  );
}

export function tableClassTask(
  scope: Scope,
  { TableClass }: CreateTableCommandInput,
  live: TableDescription,
): Task | undefined {
  const shows = (table: TableDescription): boolean =>
    (table.TableClassSummary?.TableClass ?? "STANDARD") === TableClass;
  if (!TableClass || shows(live)) return undefined;
  const step = { kind: "updateCapacity", summary: `Change the table class to ${TableClass}.` } as const;
  return updateTask(scope, step, { TableClass }, shows);
}
