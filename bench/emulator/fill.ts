import { createEmulator, type Emulator, type EmulatorOptions, type InputOf } from "sparsely/emulator";
import { TABLE as TableName } from "../models/model.js";
import { tableInput } from "../models/table.js";
import type { Row } from "./requests.js";

/** Spreads 0, 1, 2… over `count` in no useful order, and gives each number once. */
export function scatter(n: number, count: number): number {
  return ((n % count) * 2_654_435_761) % count;
}

export function keyAt(n: number, partitions: number): Row {
  return { pk: { S: `CUSTOMER#${n % partitions}` }, sk: { S: `ORDER#${String(n).padStart(8, "0")}` } };
}

/** An item of 500 B and ten attributes, in the table and in `gsi1`. */
export function rowAt(n: number, partitions: number): Row {
  return {
    ...keyAt(n, partitions),
    gsi1pk: { S: `STORE#${n % partitions}` },
    gsi1sk: { S: `AT#${1_700_000_000 + n}` },
    status: { S: n % 10 === 0 ? "open" : "shipped" },
    total: { N: String(n % 1000) },
    gift: { BOOL: n % 2 === 0 },
    address: { M: { street: { S: `${n} Station Road` }, city: { S: "Leeds" } } },
    tags: { L: [{ S: "web" }, { S: `campaign-${n % 50}` }] },
    note: { S: `Note ${n} `.padEnd(325, "x") },
  };
}

/** An emulator with an empty table that has `gsi1`. */
export function withTable(options?: EmulatorOptions, table?: Partial<InputOf<"CreateTable">>): Emulator {
  const emulator = createEmulator(options);
  emulator.execute("CreateTable", { ...tableInput(1), ...table });
  emulator.advance(options?.lagMs ?? 0);
  return emulator;
}

/** Puts `count` items, in no order. */
export function fill(emulator: Emulator, count: number, make: (n: number) => Row): Emulator {
  for (let n = 0; n < count; n++) emulator.execute("PutItem", { TableName, Item: make(scatter(n, count)) });
  return emulator;
}
