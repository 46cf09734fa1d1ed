import { setImmediate as turn } from "node:timers/promises";
import type { Condition } from "../expression/condition.js";
import { identityOf, type Stored } from "../values/value.js";
import type { Call } from "./context.js";

/** Where a slice goes on from. */
export interface Start {
  /** The key conditions that are left to read. */
  readonly keys: readonly Condition[];
  readonly lastKey: Stored | undefined;
}

/** Is told where the next read starts, before this one's items are parsed. They wait until it settles. */
export type StartListener = (next: Start) => Promise<unknown> | undefined;

type Read<Result> = (call: Call, from: Start, onNextStart: StartListener) => Promise<Result>;

interface Reading<Result> {
  readonly result: Promise<Result>;
  onNextStart?: StartListener | undefined;
}

interface Ahead<Result> {
  readonly reading: Reading<Result>;
  /** The key that it started from. As text, since middleware can change the key itself. */
  readonly from: string;
  readonly stop: AbortController;
}

function textOf({ lastKey = {} }: Start): string {
  return identityOf({ M: lastKey });
}

/** Reads a slice, and keeps one request ahead of what it has been asked for. */
export class ReadAhead<Result extends Start> {
  readonly #call: Call;
  readonly #read: Read<Result>;
  #ahead: Ahead<Result> | undefined;
  /** The requests that were sent ahead, and have not ended. */
  readonly #underWay = new Set<AbortController>();
  #isClosed = false;
  /** The client's own middleware changes keys, so those on the wire are no guide. */
  #keysAreChanged = false;

  constructor(call: Call, read: Read<Result>) {
    this.#call = call;
    this.#read = read;
  }

  async next(from: Start): Promise<Result> {
    const reading = this.#ahead?.reading ?? this.#start(this.#call, from);
    this.#ahead = undefined;
    if (!this.#keysAreChanged) reading.onNextStart = inThisContext((next) => this.#readOn(next));
    const result = await reading.result;
    reading.onNextStart = undefined;
    this.#dropUnlessFrom(result);
    if (result.lastKey && !this.#ahead) await this.#readOn(result);
    return result;
  }

  /** Ends what was sent ahead, which could otherwise be resent, and keep the process alive. */
  close(): void {
    this.#isClosed = true;
    for (const stop of this.#underWay) stop.abort();
  }

  #start(call: Call, from: Start): Reading<Result> {
    const reading: Reading<Result> = { result: this.#read(call, from, (next) => reading.onNextStart?.(next)) };
    return reading;
  }

  /** Settles once the request has left. A failure is kept for the `next` that needs the reply. */
  async #readOn(start: Start): Promise<void> {
    const { options } = this.#call;
    if (this.#isClosed || options.signal?.aborted) return;
    const [from, stop] = [textOf(start), new AbortController()];
    // With AbortSignal.any, a signal that lives long would keep something of every page.
    const abort = (): void => stop.abort(options.signal?.reason);
    options.signal?.addEventListener("abort", abort);
    this.#underWay.add(stop);
    const end = (): void => {
      options.signal?.removeEventListener("abort", abort);
      this.#underWay.delete(stop);
    };
    const reading = this.#start({ ...this.#call, options: { ...options, signal: stop.signal } }, start);
    this.#ahead = { reading, from, stop };
    // Node writes a request in a later turn, which work that never waits for I/O would put off until it is done.
    await Promise.race([turn(), reading.result.then(end, end)]);
  }

  #dropUnlessFrom(start: Start): void {
    if (!this.#ahead || this.#ahead.from === textOf(start)) return;
    this.#ahead.stop.abort();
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
