import { countOf, cycle, type Item, keyFields, type Model, pick, range } from "../models/model.js";
import type { Calls, Change } from "./library.js";

/** How many different inputs each workload goes round. */
export const VARIANTS = 3;

export interface Workload {
  readonly name: string;
  run(calls: Calls, variant: number): Promise<unknown>;
  /** What a read or an update must give. */
  returns?(variant: number): Item | Item[];
  /** Whether the results may come in any order. */
  readonly unordered?: boolean;
  /** What the table must hold afterwards, in the order of the query. */
  readonly leaves: Item[];
}

export interface Workloads {
  /** What the table holds before each workload. */
  readonly stored: Item[];
  readonly partition: Item;
  readonly list: Workload[];
}

export function workloadsOf(model: Model): Workloads {
  const count = countOf(model, 100);
  const stored = range(count, model.item);
  const keys = stored.map((item) => pick(item, keyFields(model)));
  const changes: Change[] = keys.map((key, n) => ({ key, set: model.changes(n) }));
  const changed = stored.map((item, n) => ({ ...item, ...model.changes(n) }));
  const partition = pick(model.item(0), (model.index ?? model.key).partition);
  const withChanged = (first: number): Item[] =>
    model.index
      ? [...stored.slice(first), ...changed.slice(0, first)]
      : [...changed.slice(0, first), ...stored.slice(first)];

  const batch = changed.slice(0, 25);
  const actions = Math.min(count, 10);
  const puts = changed.slice(0, actions >> 1);
  const updates = changes.slice(puts.length, actions);
  const someKeys = keys.slice(0, actions);
  const list: Workload[] = [
    { name: "get", run: (calls, n) => calls.get(cycle(keys, n)), returns: (n) => cycle(stored, n), leaves: stored },
    { name: "put", run: (calls, n) => calls.put(cycle(changed, n)), leaves: withChanged(VARIANTS) },
    {
      name: "update",
      run: (calls, n) => calls.update(cycle(changes, n)),
      returns: (n) => cycle(changed, n),
      leaves: withChanged(VARIANTS),
    },
    { name: `query ${count}`, run: (calls) => calls.query(partition), returns: () => stored, leaves: stored },
    {
      name: `batch get ${count}`,
      run: (calls) => calls.batchGet(keys),
      returns: () => stored,
      unordered: true,
      leaves: stored,
    },
    { name: `batch write ${batch.length}`, run: (calls) => calls.batchWrite(batch), leaves: withChanged(batch.length) },
    {
      name: `transact get ${actions}`,
      run: (calls) => calls.transactGet(someKeys),
      returns: () => stored.slice(0, actions),
      leaves: stored,
    },
    {
      name: `transact write ${actions}`,
      run: (calls) => calls.transactWrite(puts, updates),
      leaves: withChanged(actions),
    },
  ];
  return { stored, partition, list };
}
