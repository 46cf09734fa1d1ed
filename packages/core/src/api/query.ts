import { checkCount, checkNames } from "../errors.js";
import type { CollectionMember } from "../model/collection.js";
import { type CursorScope, readCursor, writeCursor } from "../plan/cursor.js";
import type { ReadPlan } from "../plan/plan-read.js";
import { type Call, skipInvalid } from "../run/context.js";
import { RowReader } from "../run/row-reader.js";
import type { Plain } from "../values/value.js";
import type { Explanation, Page, PageOptions, Query } from "./query-types.js";

/** Checks the call and plans it. It runs with each method, so that bad input rejects instead of throwing. */
export type Prepare = (counting: boolean) => { call: Call; plan: ReadPlan };

interface Reading extends CursorScope {
  readonly call: Call;
  readonly reader: RowReader;
  readonly backward: boolean;
}

/** Reading a few small rows costs what reading one does, so a filtered page starts with this many. */
const MIN_FILTERED_ROWS = 10;

/** A query, a scan or, with `members`, a collection's query. */
export class PreparedQuery implements Query<unknown, unknown> {
  readonly #prepare: Prepare;
  readonly #members: readonly CollectionMember[] | undefined;

  constructor(prepare: Prepare, members?: readonly CollectionMember[]) {
    this.#prepare = prepare;
    this.#members = members;
  }

  async all(options: { readonly limit?: number | undefined } = {}): Promise<unknown> {
    return this.#shape(await this.#collect(this.#start(options, ["limit"]), options, true));
  }

  async first(): Promise<unknown> {
    return (await this.#collect(this.#start({}, []), { limit: 1 }, true))[0];
  }

  async page(options: PageOptions = {}): Promise<Page<unknown>> {
    const reading = this.#start(options, ["limit", "maxRead", "cursor"]);
    const { reader, backward } = reading;
    const results = await this.#collect(reading, options, false);
    const page: { items: unknown; next?: string; prev?: string } = {
      items: this.#shape(backward ? results.reverse() : results),
    };
    const [next, prev] = backward ? [reader.back(), reader.onward()] : [reader.onward(), reader.back()];
    if (next) page.next = writeCursor(reading, next);
    if (prev) page.prev = writeCursor(reading, prev);
    return page;
  }

  async count(): Promise<number> {
    const { reader } = this.#start({}, [], true);
    let count = 0;
    while (reader.hungerCount) {
      await reader.fill();
      while (reader.take()) count++;
    }
    return count;
  }

  explain(options: PageOptions = {}): Explanation {
    const reading = this.#start(options, ["limit", "maxRead", "cursor"]);
    return { readsFirst: false, requests: reading.reader.requests(requestLimit(reading, options, 0, 0)) };
  }

  async *[Symbol.asyncIterator](): AsyncIterator<unknown> {
    const reading = this.#start({}, []);
    while (reading.reader.hungerCount) {
      await reading.reader.fill();
      for (let result = this.#next(reading); result; result = this.#next(reading)) yield result;
    }
  }

  #start(options: PageOptions, known: readonly string[], counting: boolean = false): Reading {
    const { call, plan } = this.#prepare(counting);
    const { subject } = call;
    checkNames(options, known, subject);
    checkCount(options.limit, `${subject}: limit`);
    checkCount(options.maxRead, `${subject}: maxRead`);
    if (options.maxRead && options.maxRead < plan.streams.length) {
      checkCount(0, `${subject}: maxRead divided by the ${plan.streams.length} shards or segments`);
    }
    const scope = { plan, subject, secret: call.runtime.options.cursorSecret };
    const cursor = options.cursor == null ? undefined : readCursor(scope, options.cursor);
    return {
      plan,
      subject,
      secret: scope.secret,
      call,
      reader: new RowReader(call, plan, cursor),
      backward: !!cursor?.backward,
    };
  }

  /** The next result among the rows in hand. */
  #next({ reader, plan, call }: Reading): Plain | undefined {
    for (let row = reader.take(); row; row = reader.take()) {
      try {
        const item = plan.decode(row.member, row.stored);
        return this.#members ? { entity: row.member.label, item } : item;
      } catch (error) {
        skipInvalid(call, error);
      }
    }
    return undefined;
  }

  async #collect(reading: Reading, options: PageOptions, toTheEnd: boolean): Promise<Plain[]> {
    const { limit = Number.POSITIVE_INFINITY } = options;
    const results: Plain[] = [];
    for (let round = 0; results.length < limit && reading.reader.hungerCount; round++) {
      const rows = requestLimit(reading, options, results.length, round);
      if (rows === 0 || (round > 0 && !toTheEnd && options.limit === undefined)) break;
      await reading.reader.fill(rows);
      for (let result = this.#next(reading); result; result = this.#next(reading)) {
        if (results.push(result) >= limit) break;
      }
    }
    return results;
  }

  #shape(results: Plain[]): unknown {
    if (!this.#members) return results;
    const groups = new Map(this.#members.map(({ label }) => [label, [] as unknown[]]));
    for (const { entity, item } of results) groups.get(entity as string)?.push(item);
    return Object.fromEntries(groups);
  }
}

/** How many rows to ask of each stream: what is still wanted, and more with each round that fell short. */
function requestLimit(
  { plan, reader }: Reading,
  { limit, maxRead }: PageOptions,
  have: number,
  round: number,
): number | undefined {
  const budget = maxRead && Math.floor((maxRead - reader.read) / reader.hungerCount);
  if (limit === undefined) return budget;
  const streams = plan.streams.length;
  const share = Math.min(limit - have, Math.ceil(((limit - have) / streams) * 1.5) + 1);
  const wanted = Math.max(share, plan.filter === true ? 1 : MIN_FILTERED_ROWS) * 4 ** Math.floor(round / streams);
  return Math.min(wanted, budget ?? 1_000_000_000);
}
