import assert from "node:assert/strict";
import { createEmulator } from "sparsely/emulator";
import { createDb } from "./schema.generated.js";

const emulator = createEmulator();
const db = createDb({ client: emulator.client() });
await db.createTables();

async function expectIndexUnits(label: string, expected: number, work: () => Promise<unknown>): Promise<void> {
  const index = (await emulator.measure(work)).tables.notes?.indexes.byTopic;
  const units = (index?.readUnits ?? 0) + (index?.writeUnits ?? 0);
  console.log(`${label}: ${units}`);
  assert.equal(units, expected);
}

// An entry's size counts its names and values: "id" and "n0", "topic" and "db", "body" and the rest.
const body = "x".repeat(2000 - "idn0topicdbbody".length);
await db.Note.putMany(Array.from({ length: 8 }, (_, n) => ({ id: `n${n}`, topic: "db", body })));
await expectIndexUnits("Read units for eight 2,000-byte entries", 2, () =>
  db.Note.query.byTopic({ topic: "db" }).all(),
);

console.log("Write units that the index is charged when an item");
const key = { id: "small" };
await expectIndexUnits("  stays out of it", 0, () => db.Note.create({ ...key, body: "draft" }));
await expectIndexUnits("  enters it", 1, () => db.Note.update(key, { set: { topic: "a" } }));
await expectIndexUnits("  changes its key", 2, () => db.Note.update(key, { set: { topic: "b" } }));
await expectIndexUnits("  changes a projected field", 1, () => db.Note.update(key, { set: { body: "final" } }));
await expectIndexUnits("  changes any other field", 0, () => db.Note.update(key, { add: { views: 1 } }));
await expectIndexUnits("  leaves it", 1, () => db.Note.update(key, { remove: ["topic"] }));
