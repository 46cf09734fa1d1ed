import fc from "fast-check";
import { createEmulator } from "sparsely/emulator";
import { afterEach, expect, test, vi } from "vitest";
import { INDEXED, key, N, on, PLAIN, S, START, setUp } from "./support.js";

afterEach(() => vi.useRealTimers());

test("eventually consistent reads trail by the lag, while consistent reads and conditions do not", () => {
  const { put, get, run, update, emulator } = setUp(INDEXED, { lagMs: 100 });
  const counts = () =>
    [{}, { IndexName: "byScore" }, { IndexName: "byL" }, { IndexName: "byL", ConsistentRead: true }].map(
      (input) => run("Scan", input).Count,
    );
  put({ ...key("a"), g: S("g"), score: N(1), l: S("l") });
  emulator.advance(99);
  update(key("a"), "ADD score :n", { ":n": N(1) }, { ConditionExpression: "attribute_exists(pk)" });
  expect([counts(), get(key("a")), get(key("a"), { ConsistentRead: true }).score]).toEqual([
    [0, 0, 0, 1],
    undefined,
    N(2),
  ]);
  emulator.advance(1);
  expect([counts(), get(key("a")).score]).toEqual([[1, 1, 1, 1], N(1)]);
  emulator.advance(99);
  expect(run("Scan", { IndexName: "byScore" }).Items[0].score).toEqual(N(2));
});

test("after random writes, forks and waits, every copy and every view equals its own log", () => {
  const LAG = 3;
  const step = fc.record({
    copy: fc.nat(),
    action: fc.constantFrom("put", "put", "put", "delete", "advance", "fork"),
    id: fc.nat(150),
    score: fc.option(fc.nat(5), { freq: 3 }),
  });
  const property = fc.property(fc.array(step, { minLength: 150, maxLength: 300 }), (steps) => {
    const first = { table: setUp(INDEXED, { lagMs: LAG }), log: [], time: 0 };
    const write = (copy, id, item) => {
      if (item) copy.table.put(item);
      else copy.table.run("DeleteItem", { Key: key(`p${id}`) });
      copy.log.push({ id, item, time: copy.time });
    };
    const itemOf = (id, score) => ({ ...key(`p${id}`), g: S("g"), ...(score !== null && { score: N(score) }) });
    // Enough items for the trees to have several nodes to share.
    for (let id = 0; id < 130; id++) write(first, id, itemOf(id, id % 5));
    const copies = [first];
    for (const { copy: choice, action, id, score } of steps) {
      const copy = copies[choice % copies.length];
      if (action === "fork" && copies.length < 5)
        copies.push({ ...copy, table: on(copy.table.emulator.fork()), log: [...copy.log] });
      else if (action === "advance") {
        copy.table.emulator.advance(1);
        copy.time++;
      } else write(copy, id, action === "delete" ? undefined : itemOf(id, score));
    }
    const lines = (items) => items.map((item) => `${item.pk.S} ${item.score?.N}`).sort();
    for (const { table, log, time } of copies) {
      const asOf = (moment) =>
        [...new Map(log.filter((entry) => entry.time <= moment).map(({ id, item }) => [id, item])).values()].filter(
          Boolean,
        );
      expect(lines(table.run("Scan", { ConsistentRead: true }).Items)).toEqual(lines(asOf(time)));
      expect(lines(table.run("Scan").Items)).toEqual(lines(asOf(time - LAG)));
      expect(lines(table.run("Scan", { IndexName: "byScore" }).Items)).toEqual(
        lines(asOf(time - LAG).filter((item) => item.score)),
      );
    }
  });
  fc.assert(property, { seed: 4, numRuns: 25 });
});

test("a fork has its own tables and clock, and none of its parent's faults", () => {
  const { emulator } = setUp();
  emulator.advance(5);
  emulator.inject({ kind: "serverError" });
  const fork = emulator.fork();
  fork.advance(10);
  fork.execute("DeleteTable", { TableName: "things" });
  fork.execute("CreateTable", { ...PLAIN, TableName: "other" });
  expect(() => emulator.execute("ListTables", {})).toThrow("Internal server error");
  expect([emulator, fork].map((each) => [each.execute("ListTables", {}).TableNames, each.now() - START])).toEqual([
    [["things"], 5],
    [["other"], 15],
  ]);
});

test("the clock follows the system's, unless a time is given or a test needs it still", () => {
  vi.useFakeTimers({ now: START });
  const options = [{}, { lagMs: 1, now: () => new Date() }, { now: new Date(START) }, { lagMs: 1 }, { throttle: true }];
  const clocks = options.map((each) => createEmulator(each).now);
  vi.advanceTimersByTime(7);
  expect(clocks.map((now) => now() - START)).toEqual([7, 7, 0, 0, 0]);
  expect(vi.getTimerCount()).toBe(0);
});

test("bad options are refused by name", () => {
  expect(() => createEmulator({ lag: 5 })).toThrow('no option "lag"');
  expect(() => createEmulator({ lagMs: -1 })).toThrow("lagMs must be");
  expect(() => createEmulator({ now: new Date("never") })).toThrow("now must be");
  expect(() => createEmulator().advance(-1)).toThrow("advance");
});
