import { expect } from "vitest";
import { type EmulatorMatchers, matchers } from "./matchers.js";

export { type EmulatorFixtures, type EmulatorTestOptions, emulatorTest } from "./fixture.js";
export type { CapacityBudget, EmulatorMatchers, RequestCounts } from "./matchers.js";

declare module "vitest" {
  interface Matchers<T> extends EmulatorMatchers<T> {}
}

expect.extend(matchers);
