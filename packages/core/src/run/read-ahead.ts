import type { Condition } from "../expression/condition.js";
import { equalValues, type Stored } from "../values/value.js";
import type { Call } from "./context.js";

/** Where a slice goes on from. */
export interface Start {
  /** The key conditions that are left to read. */
  readonly keys: readonly Condition[];
  readonly lastKey: Stored | undefined;
  /** The most items to read from there. */
  readonly limit?: number | undefined;
}

/** Is told where the next read starts, before this one's items are parsed. They wait until it settles. */
export type StartListener = (next: Start) => Promise<unknown> | undefined;

type Read<Result> = (call: Call, from: Start, onNextStart: StartListener) => Promise<Result>;

interface Reading<Result> {
  readonly from: Start;
  readonly result: Promise<Result>;
  onNextStart?: StartListener | undefined;
}

/** Reads a slice, and keeps one request ahead of what it has been asked for. */
export class ReadAhead<Result extends Start> {
  readonly #call: Call;
  readonly #read: Read<Result>;
  #ahead: Reading<Result> | undefined;
  #closing: AbortController | undefined;
  /** The client's own middleware changes keys, so those on the wire are no guide. */
  #keysAreChanged = false;

  constructor(call: Call, read: Read<Result>) {
    this.#call = call;
    this.#read = read;
  }

  async next(from: Start): Promise<Result> {
    const reading = this.#ahead ?? this.#start(this.#call, from);
    this.#ahead = undefined;
    if (!this.#keysAreChanged) reading.onNextStart = inThisContext((next) => this.#readOn(next));
    const result = await reading.result;
    reading.onNextStart = undefined;
    this.#dropUnlessFrom(result);
    if (result.lastKey && !this.#ahead) await this.#readOn(result);
    return result;
  }

  /** Ends the request that is ahead, which could otherwise be resent, and keep the process alive. */
  close(): void {
    this.#closing ??= new AbortController();
    this.#closing.abort();
  }

  #start(call: Call, from: Start): Reading<Result> {
    const reading: Reading<Result> = { from, result: this.#read(call, from, (next) => reading.onNextStart?.(next)) };
    return reading;
  }

  #readOn(from: Start): Promise<unknown> {
    const { options } = this.#call;
    this.#closing ??= new AbortController();
    const signal = AbortSignal.any([this.#closing.signal, options.signal ?? []].flat());
    this.#ahead = this.#start({ ...this.#call, options: { ...options, signal } }, from);
    return untilSent(this.#ahead.result);
  }

  #dropUnlessFrom({ lastKey = {} }: Start): void {
    if (!this.#ahead || equalValues({ M: this.#ahead.from.lastKey as Stored }, { M: lastKey })) return;
    this.#ahead = undefined;
    this.#keysAreChanged = true;
  }
}

/** Runs a listener once, in the present async context, so that a tracer does not file one request inside another. */
function inThisContext(listener: StartListener): StartListener {
  let tell: (next: Start) => void;
  const settled = new Promise<Start>((resolve) => {
    tell = resolve;
  }).then(listener);
  return (next) => {
    tell(next);
    return settled;
  };
}

/**
 * Node writes a request at the next tick, which work that never waits for I/O would put off until it is done. The reply
 * ends the wait too, since fake timers can stop ticks. A failure is left for the `next` that needs the reply.
 */
function untilSent(reply: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve) => {
    process.nextTick(resolve);
    reply.then(resolve, resolve);
  });
}
