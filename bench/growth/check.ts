/** Work whose time is compared at a size and at ten times that size. */
export interface Check {
  /** Says what N counts. */
  readonly name: string;
  readonly size: number;
  /** Whether the work stays the same as N grows. Otherwise it grows in step. */
  readonly constant?: boolean;
  /** Sets up, off the clock, and gives the work. The work can be repeated, and asserts its own outcome. */
  prepare(size: number): Work | Promise<Work>;
}

export type Work = (call: number) => unknown;
