import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { emulated } from "./support/backends.js";
import { items, NOW, schema } from "./support/formats.js";
import { fails } from "./support/helpers.js";

/** The rows of each table, in DynamoDB's JSON. */
const fixture = JSON.parse(
  readFileSync(new URL("fixtures/formats/items.json", import.meta.url), "utf8"),
  (name, value) => {
    const bytes = (text) => Uint8Array.from(Buffer.from(text, "base64"));
    return name === "B" ? bytes(value) : name === "BS" ? value.map(bytes) : value;
  },
);

function expectSameMembers(found, wanted) {
  expect(found).toHaveLength(wanted.length);
  for (const member of wanted) expect(found).toContainEqual(member);
}

test("stored rows open whole, by key, by index and by unique value", async () => {
  const { db, emulator } = await emulated(schema, {}, { now: NOW });
  for (const [TableName, rows] of Object.entries(fixture)) {
    for (const Item of rows) emulator.execute("PutItem", { TableName, Item });
  }
  for (const [name, list] of Object.entries(items)) {
    expect(await db[name].getMany(list)).toStrictEqual(list);
    expectSameMembers(await db[name].scan().all(), list);
  }
  expect(await db.Sharded.query.all().all()).toEqual(items.Sharded);
  for (const user of items.User) {
    expect(await db.User.getBy.email(user)).toEqual(user);
    await fails(db.User.create({ ...user, id: "other" }), "UniqueViolation");
  }
  expect(await db.User.getBy.seat(items.User[0])).toEqual(items.User[0]);
  expect(await db.Numbered.getBy.number(items.Numbered[0])).toEqual(items.Numbered[0]);
  expect(await db.Binary.getBy.hash(items.Binary[0])).toEqual(items.Binary[0]);
});

test("writing the same items gives the same rows", async () => {
  const { db, emulator } = await emulated(schema, {}, { now: NOW });
  for (const [name, list] of Object.entries(items)) for (const item of list) await db[name].create(item);
  for (const [TableName, rows] of Object.entries(fixture)) {
    expectSameMembers(emulator.execute("Scan", { TableName }).Items, rows);
  }
});
