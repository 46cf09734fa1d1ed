/** One way to do the work that is timed. */
export interface Contender {
  /** Does the work once. `call` counts from 0, for varying the input. */
  run(call: number): unknown;
  /** How many calls are under way at once. 1 by default. */
  readonly lanes?: number;
  /** The CPU microseconds that its server's process has used so far. */
  serverCpu?(): Promise<number>;
  /** Cleans up after each round, off the clock. */
  tidy?(): Promise<unknown>;
}

/** Microseconds per call, each the median of the rounds. */
export interface Timing {
  readonly wall: number;
  /** Of this process with all of its threads, and of the server's if there is one. */
  readonly cpu: number;
  readonly serverCpu: number;
}

export interface Pace {
  readonly rounds?: number;
  readonly roundMs?: number;
  readonly warmUpMs?: number;
}

/** BENCH_EFFORT=5 warms up five times as long and runs five times the rounds. */
export const EFFORT = Number(process.env.BENCH_EFFORT ?? 1);

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function cpuMicroseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

class Runner {
  readonly timings: Timing[] = [];
  #calls = 0;
  /** Calls between looks at the clock, which would otherwise weigh on the fastest work. */
  #stride = 1;

  constructor(readonly contender: Contender) {}

  async round(ms: number): Promise<Timing> {
    const { contender } = this;
    const callsBefore = this.#calls;
    const serverBefore = (await contender.serverCpu?.()) ?? 0;
    const cpuBefore = cpuMicroseconds();
    const start = performance.now();
    await Promise.all(Array.from({ length: contender.lanes ?? 1 }, () => this.#lane(start + ms)));
    const calls = this.#calls - callsBefore;
    const wall = ((performance.now() - start) * 1000) / calls;
    const ownCpu = (cpuMicroseconds() - cpuBefore) / calls;
    const serverCpu = (((await contender.serverCpu?.()) ?? 0) - serverBefore) / calls;
    await contender.tidy?.();
    this.#stride = Math.ceil(50 / wall);
    return { wall, cpu: ownCpu + serverCpu, serverCpu };
  }

  async #lane(deadline: number): Promise<void> {
    do {
      for (let left = this.#stride; left > 0; left--) {
        const result = this.contender.run(this.#calls++);
        if (result instanceof Promise) await result;
      }
    } while (performance.now() < deadline);
  }
}

/** Times contenders in short turns, so that whatever else the machine does falls on all of them alike. */
export async function race<Name extends string>(
  contenders: Record<Name, Contender>,
  { rounds = 11, roundMs = 25, warmUpMs = 100 }: Pace = {},
): Promise<Record<Name, Timing>> {
  const runners = Object.entries<Contender>(contenders).map(([name, it]) => [name, new Runner(it)] as const);
  for (const [, runner] of runners) await runner.round(warmUpMs * EFFORT);
  for (let round = 0; round < rounds * EFFORT; round++) {
    // A turn inherits the garbage of the one before, so the order changes.
    const order = runners.map(([, runner]) => ({ runner, at: Math.random() })).sort((a, b) => a.at - b.at);
    for (const { runner } of order) runner.timings.push(await runner.round(roundMs));
  }
  const results = runners.map(([name, { timings }]) => {
    const of = (clock: keyof Timing): number => median(timings.map((timing) => timing[clock]));
    return [name, { wall: of("wall"), cpu: of("cpu"), serverCpu: of("serverCpu") }];
  });
  return Object.fromEntries(results);
}
