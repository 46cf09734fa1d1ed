import assert from "node:assert/strict";
import { createEmulator } from "sparsely/emulator";
import { keyOf, labelOf, rowsOf } from "../emulator/requests.js";
import { race } from "../harness/race.js";
import { atMost, duration, isWanted, row, table } from "../harness/report.js";
import { cycle, TABLE as TableName } from "../models/model.js";
import { MODELS } from "../models/models.js";
import { tableInput } from "../models/table.js";

table(
  "The emulator through `execute`",
  "CPU per call on a table with two global indexes, against `JSON.parse(JSON.stringify(item))`. Each put replaces " +
    "an item, and moves it in one of the indexes.",
  ["Item", "JSON", "put", "get", "put against JSON (≤ 2×)", "get against JSON (≤ 1×)"],
);

for (const model of MODELS.filter((it) => isWanted(labelOf(it)))) {
  const emulator = createEmulator();
  emulator.execute("CreateTable", tableInput(2));
  const items = rowsOf(model);
  const gets = items.map((item) => ({ TableName, Key: keyOf(item) }));
  const puts = ["open", "closed"].flatMap((state) =>
    items.map((item, n) => ({ TableName, Item: { ...item, gsi2pk: { S: state }, gsi2sk: { S: `N#${n}` } } })),
  );
  for (const [at, put] of puts.entries()) {
    emulator.execute("PutItem", put);
    assert.deepEqual(emulator.execute("GetItem", cycle(gets, at)).Item, put.Item);
  }
  const { json, put, get } = await race(
    {
      json: { run: (call) => JSON.parse(JSON.stringify(cycle(puts, call).Item)) },
      put: { run: (call) => emulator.execute("PutItem", cycle(puts, call)) },
      get: { run: (call) => emulator.execute("GetItem", cycle(gets, call)) },
    },
    { warmUpMs: 200 },
  );
  const times = [json, put, get].map(({ cpu }) => duration(cpu));
  row(labelOf(model), ...times, atMost(put.cpu / json.cpu, 2), atMost(get.cpu / json.cpu, 1));
}
