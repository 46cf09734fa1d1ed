import { equal } from "../values/compare.js";
import type { Doc } from "../values/value.js";
import { type KeyDefinition, type StreamView, streamArnOf } from "./definition.js";
import { Queue } from "./tree.js";

/** How long records, and closed streams, are kept. */
export const RETENTION_MS = 86_400_000;

/** One change to an item. */
export interface StreamRecord {
  readonly at: number;
  readonly before: Doc | undefined;
  readonly after: Doc | undefined;
  /** Whether time to live made it. */
  readonly expired: boolean;
}

/** What never changes about a stream. */
export interface StreamDefinition {
  readonly table: string;
  readonly key: KeyDefinition;
  readonly label: string;
  readonly view: StreamView;
  readonly createdAt: number;
}

/** A table's change log, as a single shard. It outlives its table. */
export class Stream {
  readonly arn: string;

  constructor(
    readonly definition: StreamDefinition,
    readonly records = new Queue<StreamRecord>(),
    public closedAt?: number,
  ) {
    this.arn = streamArnOf(definition.table, definition.label);
  }

  /** Logs a change, unless it changes nothing. */
  append(record: StreamRecord): void {
    if (!equal(record.before, record.after)) this.records.push(record);
  }

  trim(now: number): void {
    while (this.records.shiftIf((record) => record.at + RETENTION_MS <= now));
  }

  fork(): Stream {
    return new Stream(this.definition, this.records.fork(), this.closedAt);
  }
}
