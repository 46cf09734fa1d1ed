import { hash } from "node:crypto";

/** A seeded source of chance: the digests of a counter. */
export class Random {
  constructor(
    private readonly seed: number,
    private draws = 0,
  ) {}

  private hex(): string {
    return hash("md5", `${this.seed}/${this.draws++}`);
  }

  /** From 0 up to, but without, 1. */
  fraction(): number {
    return Number.parseInt(this.hex().slice(0, 8), 16) / 2 ** 32;
  }

  uuid(): string {
    return this.hex().replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
  }

  fork(): Random {
    return new Random(this.seed, this.draws);
  }
}
