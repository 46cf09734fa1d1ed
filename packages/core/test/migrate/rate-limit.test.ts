import { expect, test } from "vitest";
import { defaultRate } from "../../src/migrate/items/rate-limit.js";
import { byTeam, gsi1, user, users, world } from "./support.js";

test.each([
  [{}, 1500, 500],
  [{ maxThroughput: { read: 400, write: 9000 } }, 100, 500],
  [{ throughput: { read: 8, write: 100 } }, 2, 25],
  [
    { throughput: { read: 80, write: 100 }, globalIndexes: { gsi1: { ...gsi1, throughput: { read: 1, write: 4 } } } },
    20,
    1,
  ],
])("the default rates for %j are %d and %d", async (settings, read, write) => {
  const live = (await world(users({ settings }))).describe();
  expect([defaultRate(live, "read"), defaultRate(live, "write")]).toEqual([read, write]);
});

// A slow machine only makes these take longer.
test.each([
  ["writeRate", 1200, 2 * 10 * 40],
  ["readRate", 500, 360],
])("%s counts capacity units, not items", async (option, rate, units) => {
  const size = option === "writeRate" ? 9500 : 10_000;
  const items = Array.from({ length: option === "writeRate" ? 40 : 320 }, (_, at) =>
    user(at, { email: "x".repeat(size) }),
  );
  const w = await world(users(), items);
  const started = performance.now();
  await w.apply(option === "writeRate" ? users({ queries: { byTeam } }) : users(), { [option]: rate, segments: 1 });
  // Less the requests under way at the end, and the burst.
  expect(performance.now() - started).toBeGreaterThan((1000 * units * 0.8) / rate - 250);
});
