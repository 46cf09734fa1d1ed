import type { OperationName } from "../operation-types.js";
import { checkAmount, checkOptionNames } from "../settings.js";
import type { Random } from "./random.js";

/** What faults and holds are matched against. */
export interface RequestSummary {
  readonly operation: string;
  readonly tables: readonly string[];
  /** How it uses items. Undefined for operations on tables and streams. */
  readonly mode: "read" | "write" | undefined;
}

/** Which requests a fault or a hold applies to. Each of the SDK's retries is a request of its own. */
export interface RequestFilter {
  /** Only this operation, or these. */
  operation?: OperationName | readonly OperationName[];
  /** Only requests that name this table. */
  table?: string;
  /** Lets this many matching requests pass first. */
  skip?: number;
  /** The chance, from 0 to 1, that a matching request is chosen. It is drawn from the emulator's seed. */
  rate?: number;
}

/** A failure to act out. */
export interface Fault extends RequestFilter {
  /**
   * - `throttle`: a read or write of items is refused for want of capacity.
   * - `serverError`: any request fails with a 500, and does nothing.
   * - `lostReply`: a write is applied, but the connection drops before its reply. Name an `operation` to lose the
   *   replies of others.
   * - `conflict`: a single write or a transaction meets another transaction.
   * - `unprocessed`: a batch leaves some of its items unprocessed.
   */
  kind: "throttle" | "serverError" | "lostReply" | "conflict" | "unprocessed";
  /** How many requests fail. The default is 1, or no limit if there is a `rate`. */
  times?: number;
  /** For `unprocessed`: how many items, counted from the end of the batch. The default is half, rounded up. */
  items?: number;
}

/** A fault that has been injected. */
export interface InjectedFault {
  /** How many requests it has hit. */
  readonly hits: number;
  /** Stops it from hitting any more. */
  remove(): void;
}

/** Which request to hold, and where. */
export interface HoldOptions extends RequestFilter {
  /** Whether it waits before it runs, which is the default, or has run and its reply waits. */
  at?: "request" | "reply";
}

/** A trap that holds one request. */
export interface Hold {
  /** Resolves once a request is being held. */
  readonly reached: Promise<void>;
  /** Lets the request go on. If none has come yet, none will be held. */
  release(): void;
}

/** A hold, as the request that it catches sees it. */
export interface Gate {
  readonly at: "request" | "reply";
  wait(): Promise<void>;
}

const FILTER_OPTIONS = ["operation", "table", "skip", "rate"];
const CONFLICTING = [
  "PutItem",
  "UpdateItem",
  "DeleteItem",
  "TransactWriteItems",
  "TransactGetItems",
  "ExecuteTransaction",
];

const CAN_HIT: Record<Fault["kind"], (request: RequestSummary, fault: Fault) => boolean> = {
  throttle: ({ mode }) => mode !== undefined,
  serverError: () => true,
  lostReply: ({ mode }, fault) => mode === "write" || fault.operation !== undefined,
  conflict: ({ operation, mode }) =>
    CONFLICTING.includes(operation) || (operation.endsWith("Statement") && mode === "write"),
  unprocessed: ({ operation }) => operation === "BatchGetItem" || operation === "BatchWriteItem",
};

class Rule<T> {
  hits = 0;
  private skipped = 0;

  constructor(
    private readonly filter: RequestFilter,
    readonly times: number,
    readonly effect: T,
  ) {
    checkAmount("skip", filter.skip ?? 0);
    if (checkAmount("rate", filter.rate ?? 1) > 1)
      throw new RangeError(`rate must be from 0 to 1, but is ${filter.rate}`);
  }

  chooses(request: RequestSummary, random: Random): boolean {
    const { operation, table, skip = 0, rate } = this.filter;
    if (operation !== undefined && ![operation].flat().includes(request.operation as OperationName)) return false;
    if (table !== undefined && !request.tables.includes(table)) return false;
    return this.skipped++ >= skip && (rate === undefined || random.fraction() < rate);
  }
}

/** The faults and holds that are waiting for requests. Of each, the earliest that matches takes a request. */
export class Faults {
  readonly faults = new Set<Rule<Fault>>();
  readonly holds = new Set<Rule<Gate>>();

  constructor(
    private readonly random: Random,
    private readonly checkOperation: (name: string) => void,
  ) {}

  inject(fault: Fault): InjectedFault {
    checkOptionNames("A fault", fault, ["kind", "times", "items", ...FILTER_OPTIONS]);
    const { kind, rate, times = rate === undefined ? 1 : Number.POSITIVE_INFINITY, items = 1 } = fault;
    if (!Object.hasOwn(CAN_HIT, kind)) {
      throw new TypeError(`A fault's kind must be one of ${Object.keys(CAN_HIT).join(", ")}, but is ${String(kind)}`);
    }
    if (!(times >= 1 && items >= 1)) throw new RangeError("A fault's times and items must be 1 or more");
    const copy = { ...fault };
    const rule = this.add(this.faults, new Rule(copy, times, copy), copy);
    return {
      get hits() {
        return rule.hits;
      },
      remove: () => void this.faults.delete(rule),
    };
  }

  hold(options: HoldOptions): Hold {
    checkOptionNames("A hold", options, ["at", ...FILTER_OPTIONS]);
    const { at = "request" } = options;
    if (at !== "request" && at !== "reply") throw new TypeError(`A hold's at must be request or reply, but is ${at}`);
    const [reached, arrive] = signal();
    const [released, release] = signal();
    const wait = (): Promise<void> => {
      arrive();
      return released;
    };
    const rule = this.add(this.holds, new Rule({ ...options }, 1, { at, wait }), options);
    return {
      reached,
      release: () => {
        this.holds.delete(rule);
        release();
      },
    };
  }

  private add<T>(rules: Set<Rule<T>>, rule: Rule<T>, { operation = [] }: RequestFilter): Rule<T> {
    for (const name of [operation].flat()) this.checkOperation(name);
    rules.add(rule);
    return rule;
  }

  /** The fault that hits this request, if any. */
  faultFor(request: RequestSummary): Fault | undefined {
    return this.take(this.faults, request, (fault) => CAN_HIT[fault.kind](request, fault));
  }

  /** The hold that catches this request, if any. */
  gateFor(request: RequestSummary): Gate | undefined {
    return this.take(this.holds, request, () => true);
  }

  private take<T>(rules: Set<Rule<T>>, request: RequestSummary, applies: (effect: T) => boolean): T | undefined {
    for (const rule of rules) {
      if (!applies(rule.effect) || !rule.chooses(request, this.random)) continue;
      if (++rule.hits >= rule.times) rules.delete(rule);
      return rule.effect;
    }
    return undefined;
  }
}

function signal(): [Promise<void>, () => void] {
  let fire!: () => void;
  const fired = new Promise<void>((resolve) => {
    fire = resolve;
  });
  return [fired, fire];
}
