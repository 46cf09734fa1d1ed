import { and, type Condition } from "../expression/condition.js";
import { evaluate } from "../expression/evaluate.js";
import { pick } from "../item/keys.js";
import type { QueriedEntity } from "../model/collection.js";
import type { Cursor, Place, Position } from "../plan/cursor.js";
import type { ReadPlan, Slice } from "../plan/read.js";
import { remainderOf } from "../plan/resume.js";
import type { Request } from "../plan/write-request.js";
import type { Stored } from "../values/value.js";
import { batchGet } from "./batch-get.js";
import type { Call } from "./context.js";
import { LAST_KEY_LISTENER } from "./last-key.js";
import { ReadAhead, type Start, type StartListener } from "./read-ahead.js";
import { send } from "./send.js";

/** An item that the read should return. */
export interface Match extends Place {
  readonly queried: QueriedEntity;
  /** What to decode: the same, or the whole item that it was hydrated to. */
  readonly item: Stored;
}

/** What one `fetch` read, and where that leaves the slice. */
interface Stretch extends Start {
  readonly matches: Match[];
  readonly itemsRead: number;
}

/** Reads one partition of a query, or one segment of a scan, and holds the matches of its last reply. */
export class SliceReader {
  readonly at: number;
  /** How many items DynamoDB has read. */
  itemsRead = 0;
  /** How many of them were matches. */
  itemsMatched = 0;
  /** The last item that DynamoDB read, which need not be a match. */
  lastKey: Stored | undefined;
  readonly #call: Call;
  readonly #plan: ReadPlan;
  readonly #slice: Slice;
  readonly #backward: boolean;
  /** The key conditions that are left to read. */
  #keys: readonly Condition[];
  #matches: Match[] = [];
  #taken = 0;
  /** What `lastKey` was before the matches were read. */
  #keyBeforeMatches: Stored | undefined;
  #ahead: ReadAhead<Stretch> | undefined;

  constructor(call: Call, plan: ReadPlan, at: number, cursor: Cursor | undefined) {
    const { keys, startKey } = remainderOf(plan, at, cursor);
    this.at = at;
    this.lastKey = startKey;
    this.#call = call;
    this.#plan = plan;
    this.#slice = plan.slices[at] as Slice;
    this.#backward = cursor?.kind === "query" && cursor.backward;
    this.#keys = keys;
  }

  get next(): Match | undefined {
    return this.#matches[this.#taken];
  }

  /** It has no match in hand, and DynamoDB may have more. */
  get needsFetch(): boolean {
    return this.#taken === this.#matches.length && this.#keys.length > 0;
  }

  get isDone(): boolean {
    return this.#taken === this.#matches.length && this.#keys.length === 0;
  }

  /** Where it would go on from: as far as is possible without passing a match. */
  get position(): Position {
    if (this.isDone) return "end";
    const key = this.next ? (this.#matches[this.#taken - 1]?.stored ?? this.#keyBeforeMatches) : this.lastKey;
    return key ?? "start";
  }

  take(): Match | undefined {
    return this.next && this.#matches[this.#taken++];
  }

  /** A request for at most `limit` items: by default, the next one. */
  request(limit: number | undefined, { keys, lastKey }: Start = { keys: this.#keys, lastKey: this.lastKey }): Request {
    const input = this.#slice.input(keys[0] as Condition);
    if (this.#backward) input.ScanIndexForward = this.#plan.descending;
    if (limit !== undefined) input.Limit = limit;
    if (lastKey) input.ExclusiveStartKey = lastKey;
    return { operation: this.#plan.operation, input };
  }

  /** Takes the next matches in hand. From the first `readsAhead` on, it reads whole pages, and one ahead. */
  async fetch(limit: number | undefined, readsAhead: boolean): Promise<void> {
    this.#call.options.signal?.throwIfAborted();
    if (readsAhead) this.#ahead ??= new ReadAhead(this.#call, (call, ...rest) => this.#read(call, undefined, ...rest));
    const from = { keys: this.#keys, lastKey: this.lastKey };
    const reading = this.#ahead?.next(from) ?? this.#read(this.#call, limit, from);
    const { matches, itemsRead, keys, lastKey } = await reading;
    this.#keyBeforeMatches = this.lastKey;
    this.#keys = keys;
    this.lastKey = lastKey;
    this.itemsRead += itemsRead;
    this.#matches = this.#plan.hydrates ? await this.#hydrate(matches) : matches;
    this.#taken = 0;
    this.itemsMatched += this.#matches.length;
  }

  /** Drops what was read ahead. */
  close(): void {
    this.#ahead?.close();
  }

  /** Reads until `limit` items or DynamoDB's 1 MB stop it, or the slice ends. */
  async #read(call: Call, limit: number | undefined, from: Start, onNextStart?: StartListener): Promise<Stretch> {
    const matches: Match[] = [];
    const { boundary } = call.runtime;
    let { keys, lastKey } = from;
    let itemsRead = 0;
    // A key condition that goes on from a cursor can end one key past the slice's own.
    const isInRange = (stored: Stored): boolean =>
      keys[0] === this.#slice.key || evaluate(this.#slice.key, stored) === true;
    const onLastKey =
      onNextStart && ((key: Stored) => (isInRange(key) ? onNextStart({ keys, lastKey: key }) : undefined));
    do {
      const request = this.request(limit && Math.max(1, limit - itemsRead), { keys, lastKey });
      if (onLastKey) LAST_KEY_LISTENER.attach(request.input, onLastKey);
      const { Items = [], LastEvaluatedKey, ScannedCount = Items.length } = await send(call, request);
      for (const stored of Items.slice(0, Items.findLastIndex(isInRange) + 1)) {
        const queried = this.#plan.entityOf(stored, this.#slice, this.#plan.hydrates);
        // An index key that another writer got wrong can put an item in a partition of another scope.
        if (queried && boundary?.contains(queried.entity, stored) !== false)
          matches.push({ slice: this.at, queried, stored, item: stored });
      }
      itemsRead += ScannedCount;
      lastKey = LastEvaluatedKey && isInRange(LastEvaluatedKey) ? LastEvaluatedKey : undefined;
      if (!lastKey) keys = keys.slice(1);
    } while (!lastKey && keys.length > 0);
    return { matches, itemsRead, keys, lastKey };
  }

  /** An index trails its table, so an item may be gone, or no longer be what the query asked for. */
  async #hydrate(matches: readonly Match[]): Promise<Match[]> {
    const plan = this.#plan;
    const targets = matches.map(({ queried: { entity }, stored }) => {
      return { entity, key: pick(stored, entity.table.primary.keyAttributes), fields: stored };
    });
    const items = await batchGet(this.#call, targets, { consistent: true });
    const asked = and([this.#slice.key, plan.filter]);
    const current: Match[] = [];
    for (const [at, { slice, queried, stored }] of matches.entries()) {
      const item = items[at];
      const isIndexed = item && plan.index.keyAttributes.every((name) => item[name]);
      if (isIndexed && evaluate(asked, item) && plan.entityOf(item, this.#slice))
        current.push({ slice, queried, stored, item });
    }
    return current;
  }
}
