import { newTree, Queue, type Tree } from "./tree.js";

const LIFETIME_MS = 600_000;

/** The idempotency tokens of recent transactions, each with a digest of the request that used it. */
export class Tokens {
  constructor(
    private readonly requests: Tree<string> = newTree(),
    private readonly byAge = new Queue<{ readonly token: string; readonly at: number }>(),
  ) {}

  /** The request that completed under this token in the last ten minutes. */
  recall(token: string, now: number): string | undefined {
    for (;;) {
      const old = this.byAge.shiftIf(({ at }) => at + LIFETIME_MS <= now);
      if (!old) return this.requests.get(token);
      this.requests.delete(old.token);
    }
  }

  remember(token: string, request: string, now: number): void {
    this.requests.set(token, request);
    this.byAge.push({ token, at: now });
  }

  fork(): Tokens {
    return new Tokens(this.requests.clone(), this.byAge.fork());
  }
}
