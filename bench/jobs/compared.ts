// The jobs that every library can do.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { BareClient } from "../emulator/bare-http.js";
import { scatter } from "../emulator/fill.js";
import { type Item, keyFields, pick, range } from "../models/model.js";
import { order } from "../models/models.js";
import type { Jobs } from "../repository/library.js";
import { bareIteration } from "./bare-iteration.js";
import { delayOf } from "./network.js";

export interface ComparedJob {
  readonly name: string;
  /** The lead over ElectroDB that it should have. */
  readonly lead?: number;
  readonly maxRequests?: number;
  /** The most time that it should take, against the network's own. */
  readonly maxOverNetwork?: number;
  run(jobs: Jobs): Promise<unknown>;
  /** The least that it could take, over bare HTTP. */
  floor?(bare: BareClient): Promise<unknown>;
}

/** One order in a hundred is a gift. */
export const STOCK: Item[] = range(5000, (n) => ({ ...order.item(n), gift: n % 100 === 50 }));

const added = range(10_000, (n) => order.item(STOCK.length + n));
const partition = pick(order.item(0), order.key.partition);
const keys = range(STOCK.length, (n) => pick(order.item(scatter(n, STOCK.length)), keyFields(order)));

/** The bytes of an order in a reply, in Sparsely's layout. */
const WIRE_BYTES = 1500;
const STRIDE = 250;

function assertIds(found: unknown, expected: readonly Item[]): void {
  const idsOf = (items: readonly Item[]): string => `${items.map(({ orderId }) => orderId)}`;
  assert.equal(idsOf(found as Item[]), idsOf(expected));
}

async function consumeSlowly(items: AsyncIterable<unknown>): Promise<void> {
  let count = 0;
  for await (const _ of items) if (++count % STRIDE === 0) await sleep(delayOf(STRIDE * WIRE_BYTES) - delayOf(0));
  assert.equal(count, STOCK.length);
}

export const COMPARED: readonly ComparedJob[] = [
  { name: "putMany of 10,000", lead: 2, run: (jobs) => jobs.putMany(added) },
  {
    name: "getMany of 5,000",
    lead: 2,
    run: async (jobs) => assert.equal((await jobs.getMany(keys)).filter(Boolean).length, keys.length),
  },
  {
    name: "1,000 single reads at once",
    lead: 4,
    run: async (jobs) => assertIds(await Promise.all(keys.slice(0, 1000).map(jobs.load)), keys.slice(0, 1000)),
  },
  {
    name: "Iterating 5,000, with a slow consumer",
    lead: 1.6,
    run: (jobs) => consumeSlowly(jobs.iterate(partition)),
    floor: (bare) => consumeSlowly(bareIteration(bare)),
  },
  { name: "all() of 5,000", maxOverNetwork: 1.1, run: async (jobs) => assertIds(await jobs.all(partition), STOCK) },
  {
    name: "A page of 20 through a filter that passes 1%",
    maxRequests: 3,
    run: async (jobs) => assertIds(await jobs.pageWhere(partition, "gift", 20), gifts),
  },
];

const gifts = STOCK.filter(({ gift }) => gift).slice(0, 20);
