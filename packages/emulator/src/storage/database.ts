import type { Doc } from "../values/value.js";
import { streamArnOf, type TableDefinition } from "./definition.js";
import { RETENTION_MS, Stream } from "./stream.js";
import { type Change, type StorageSettings, Table } from "./table.js";
import { Tokens } from "./tokens.js";

/** One committed change. Replaying these in order, through `define`, `drop` and `commit`, rebuilds tables and items. */
export type Mutation =
  | { readonly kind: "define"; readonly definition: TableDefinition }
  | { readonly kind: "drop"; readonly table: string }
  | { readonly kind: "put"; readonly table: string; readonly item: Doc }
  | { readonly kind: "delete"; readonly table: string; readonly key: Doc };

/** All that the emulator stores. Every change goes through `define`, `drop` or `commit`. */
export class Database {
  readonly tables = new Map<string, Table>();
  /** By ARN. */
  readonly streams = new Map<string, Stream>();
  tokens = new Tokens();
  /** Each hears one request's changes together, before its reply is sent. Forks start with none. */
  readonly listeners = new Set<(mutations: readonly Mutation[]) => void>();
  private unpublished: Mutation[] = [];
  private openStreams = new Map<string, Stream>();
  /** The tables that the passing of time can change. */
  private timed = new Set<Table>();

  constructor(readonly settings: StorageSettings) {}

  /** Creates a table, or changes the one of that name. */
  define(definition: TableDefinition, now: number): Table {
    const { name, key, stream } = definition;
    const table = this.tables.get(name) ?? new Table(definition, this.settings);
    table.define(definition, now);
    this.tables.set(name, table);
    if (this.settings.lagMs > 0 || table.expiry || definition.indexes.some((index) => index.deletedAt !== undefined)) {
      this.timed.add(table);
    }
    if (!stream?.enabled || this.openStreams.get(name)?.arn !== streamArnOf(name, stream.label)) {
      this.closeStream(name, now);
      if (stream?.enabled) {
        const opened = new Stream({ table: name, key, label: stream.label, view: stream.view, createdAt: now });
        this.streams.set(opened.arn, opened);
        this.openStreams.set(name, opened);
      }
    }
    if (this.listeners.size > 0) this.unpublished.push({ kind: "define", definition });
    return table;
  }

  drop(table: Table, now: number): void {
    this.tables.delete(table.name);
    this.timed.delete(table);
    this.closeStream(table.name, now);
    if (this.listeners.size > 0) this.unpublished.push({ kind: "drop", table: table.name });
  }

  private closeStream(table: string, now: number): void {
    const stream = this.openStreams.get(table);
    if (stream) stream.closedAt = now;
    this.openStreams.delete(table);
  }

  /** The one step by which an item changes: in its table, its indexes, its stream and the listeners' log. */
  commit(change: Change, now: number, expired = false): void {
    const { table, before, after } = change;
    if (before === after) return;
    table.apply(change, now);
    const stream = this.openStreams.get(table.name);
    stream?.trim(now);
    stream?.append({ at: now, before, after, expired });
    if (this.listeners.size === 0) return;
    this.unpublished.push(
      after
        ? { kind: "put", table: table.name, item: after }
        : { kind: "delete", table: table.name, key: (before as Doc).pick(table.primary.fullKeyNames) },
    );
  }

  /** Tells the listeners what has changed since the last call. */
  publish(): void {
    if (this.unpublished.length === 0) return;
    const mutations = this.unpublished;
    this.unpublished = [];
    for (const listener of this.listeners) listener(mutations);
  }

  /** Does to the tables what has fallen due by `now`, in place of timers. */
  settle(now: number): void {
    if (this.timed.size === 0) return;
    for (const table of this.timed) {
      for (let due = table.expiry?.due(now); due; due = table.expiry?.due(now)) {
        this.commit(table.change(due.key, table.get(due.key), undefined), due.dueAt, true);
      }
      table.catchUp(now);
      const { definition } = table;
      const indexes = definition.indexes.filter(
        ({ deletedAt }) => deletedAt === undefined || now < deletedAt + this.settings.lagMs,
      );
      if (indexes.length < definition.indexes.length) this.define({ ...definition, indexes }, now);
    }
  }

  /** The streams that can still be read, without their expired records. */
  liveStreams(now: number): ReadonlyMap<string, Stream> {
    for (const [arn, stream] of this.streams) {
      if (stream.closedAt !== undefined && stream.closedAt + RETENTION_MS <= now) this.streams.delete(arn);
      else stream.trim(now);
    }
    return this.streams;
  }

  /** An independent copy, whose cost does not depend on how much is stored. */
  fork(): Database {
    const copy = new Database(this.settings);
    for (const [name, table] of this.tables) {
      const forked = table.fork();
      copy.tables.set(name, forked);
      if (this.timed.has(table)) copy.timed.add(forked);
    }
    for (const [arn, stream] of this.streams) {
      const forked = stream.fork();
      copy.streams.set(arn, forked);
      if (stream.closedAt === undefined) copy.openStreams.set(stream.definition.table, forked);
    }
    copy.tokens = this.tokens.fork();
    return copy;
  }
}
