import { pick } from "../codec/keys.js";
import { and } from "../expression/condition.js";
import { evaluate } from "../expression/evaluate.js";
import type { CollectionMember } from "../model/collection.js";
import type { Cursor, Position } from "../plan/cursor.js";
import type { ReadPlan, StreamPlan } from "../plan/plan-read.js";
import type { Request } from "../plan/write-request.js";
import { compareValues, type Stored, type Value } from "../values/value.js";
import { batchGet } from "./batch-get.js";
import type { Call } from "./context.js";
import { send } from "./send.js";

/** A row that belongs to the read. */
export interface Row {
  readonly member: CollectionMember;
  /** As the index gave it. */
  readonly entry: Stored;
  /** What to decode: the entry, or the item that it was hydrated to. */
  stored: Stored;
}

interface Stream {
  readonly plan: StreamPlan;
  readonly began: Position;
  rows: Row[];
  taken: number;
  /** Where the buffered rows were read from, and where the next request starts. */
  from: Position;
  to: Position;
  /** The first key that was seen, from which the way back starts. */
  first?: Stored | undefined;
}

/** Reads the shards of a query, or the segments of a scan, as one sequence. It holds one reply for each. */
export class RowReader {
  /** How many rows DynamoDB has read. */
  read = 0;
  readonly #call: Call;
  readonly #plan: ReadPlan;
  readonly #backward: boolean;
  readonly #streams: Stream[];

  constructor(call: Call, plan: ReadPlan, cursor?: Cursor) {
    this.#call = call;
    this.#plan = plan;
    this.#backward = !!cursor?.backward;
    this.#streams = plan.streams.map((stream, at) => {
      const began = cursor?.positions[at] ?? "start";
      return { plan: stream, began, rows: [], taken: 0, from: began, to: began };
    });
  }

  /** The streams that have no row in hand, and may have more. */
  #hungry(): Stream[] {
    return this.#streams.filter(({ rows, taken, to }) => taken === rows.length && to !== "end");
  }

  get hungerCount(): number {
    return this.#hungry().length;
  }

  /** The next row, or undefined if that takes a `fill`, or there is none. */
  take(): Row | undefined {
    const { operation, descending, index } = this.#plan;
    const reversed = descending !== this.#backward;
    let best: Stream | undefined;
    for (const stream of this.#streams) {
      const row = stream.rows[stream.taken];
      // A merge cannot know its next row until every shard has shown its own.
      if (!row && stream.to !== "end" && operation === "Query") return undefined;
      if (!row) continue;
      const rival = best?.rows[best.taken];
      let order = 0;
      for (const name of rival ? index.sort : [])
        order ||= compareValues(row.entry[name] as Value, rival?.entry[name] as Value);
      if (!rival || (reversed ? order >= 0 : order < 0)) best = stream;
      if (operation === "Scan") break;
    }
    return best?.rows[best.taken++];
  }

  /** The requests that `fill` would send, each for at most `limit` rows. */
  requests(limit: number | undefined): Request[] {
    return this.#hungry().map(({ plan, to }) => {
      const input = Object.assign({}, plan.input);
      if (this.#backward) input.ScanIndexForward = this.#plan.descending;
      if (limit !== undefined) input.Limit = limit;
      if (to !== "start") input.ExclusiveStartKey = to;
      return { operation: this.#plan.operation, input };
    });
  }

  async fill(limit?: number): Promise<void> {
    const hungry = this.#hungry();
    await Promise.all(this.requests(limit).map((request, at) => this.#fetch(hungry[at] as Stream, request)));
  }

  async #fetch(stream: Stream, request: Request): Promise<void> {
    const { Items = [], LastEvaluatedKey, ScannedCount = Items.length } = await send(this.#call, request);
    const rows: Row[] = [];
    for (const entry of Items) {
      const member = this.#plan.memberOf(entry);
      if (member) rows.push({ member, entry, stored: entry });
    }
    this.read += ScannedCount;
    stream.first ??= Items[0] ?? LastEvaluatedKey;
    stream.rows = this.#plan.fetches ? await this.#hydrate(stream, rows) : rows;
    stream.taken = 0;
    stream.from = stream.to;
    stream.to = LastEvaluatedKey ?? "end";
  }

  /** An index trails its table, so an item may be gone, or no longer be what the query asked for. */
  async #hydrate({ plan }: Stream, rows: readonly Row[]): Promise<Row[]> {
    const targets = rows.map(({ member: { entity }, entry }) => {
      return { entity, key: pick(entry, entity.table.primary.keyAttributes), fields: entry };
    });
    const items = await batchGet(this.#call, targets, { consistent: true });
    const asked = and([plan.key, this.#plan.filter]);
    return rows.filter((row, at) => {
      const item = items[at];
      if (item) row.stored = item;
      return (
        item &&
        this.#plan.index.keyAttributes.every((name) => item[name]) &&
        evaluate(asked, item) &&
        this.#plan.memberOf(item)
      );
    });
  }

  /** A cursor that goes on from the last row taken, if anything may be left. */
  onward(): Cursor | undefined {
    const positions = this.#streams.map(({ rows, taken, from, to }) =>
      taken === rows.length ? to : (rows[taken - 1]?.entry ?? from),
    );
    return positions.some((position) => position !== "end") ? { backward: this.#backward, positions } : undefined;
  }

  /** A cursor for what lies before the first row, if this did not begin at the start. */
  back(): Cursor | undefined {
    const positions = this.#streams.map(
      ({ began, first }): Position => (began === "start" ? "end" : (first ?? "start")),
    );
    const possible = this.#plan.operation === "Query" && positions.some((position) => position !== "end");
    return possible ? { backward: !this.#backward, positions } : undefined;
  }
}
