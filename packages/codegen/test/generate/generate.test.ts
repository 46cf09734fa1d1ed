import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, win32 } from "node:path";
import { entity, table } from "sparsely";
import { generate, loadModel } from "sparsely/codegen";
import { expect, test } from "vitest";
import { z } from "zod";
import { buildModel } from "#core/model/model.js";
import { breakingChanges } from "../../src/lock/compare.js";
import { parseLock } from "../../src/lock/format.js";
import { lockOf } from "../../src/lock/record.js";
import { importSpecifier } from "../../src/output-paths.js";
import { fixtures, project } from "./support.js";

const edit = (path, from, to) => writeFileSync(path, readFileSync(path, "utf8").replaceAll(from, to));
const statuses = ({ files }) => files.map((it) => it.status);

test("a stored lock file opens, guards a change, and survives a CRLF checkout", async () => {
  const file = project();
  copyFileSync(join(fixtures, "formats/shop.v1.lock.json"), file("shop.lock.json"));
  expect(statuses(await generate(file("shop.ts")))).toEqual(["written", "unchanged"]);
  for (const name of ["shop.ts", "shop.generated.ts", "shop.lock.json"]) edit(file(name), "\n", "\r\n");
  expect(statuses(await generate(file("shop.ts"), { check: true }))).toEqual(["unchanged", "unchanged"]);
  edit(file("shop.ts"), "ORDER#{orderId}", "O#{orderId}");
  const refused = await generate(file("shop.ts"));
  expect(refused.breaking).toEqual([expect.stringContaining('sk was "ORDER#{orderId}" and is now "O#{orderId}"')]);
  expect(readFileSync(file("shop.generated.ts"), "utf8")).toContain("ORDER#{orderId}");
  expect(statuses(await generate(file("shop.ts"), { acceptBreakingChanges: true }))).toEqual(["written", "written"]);
});

test("a bad schema gives its file, line and cause", async () => {
  const file = project();
  edit(file("shop.ts"), "ORDER#{orderId}", "ORDER#{nope}");
  await expect(loadModel(file("shop.ts"))).rejects.toThrow(/shop\.ts:\d+: Order\.key.*"nope" is not a field/);
  writeFileSync(file("broken.ts"), "\nconst = 1;");
  await expect(loadModel(file("broken.ts"))).rejects.toThrow(/broken\.ts:2: .*Unexpected token/);
});

test("the schema is imported by a portable specifier", () => {
  expect(importSpecifier("C:\\app\\out\\db.mts", "C:\\app\\src\\schema.mts", "js", win32)).toBe("../src/schema.mjs");
});

function lock(fields, rest = {}) {
  const main = table({ name: "main", key: { partition: "pk" }, globalIndexes: { gsi1: { partition: "g" } } });
  return lockOf(
    buildModel([
      entity(main, "A", { schema: z.object({ id: z.string(), ...fields }), key: { partition: "{id}" }, ...rest }),
    ]),
  );
}
const indexed = (more) => ({ queries: { all: { index: "gsi1", partition: "ALL", ...more } } });

test.each([
  [lock({}), lock({ a: z.string().optional(), b: z.int().default(0) }, indexed({})), undefined],
  [lock({ a: z.enum(["x"]) }), lock({ a: z.string().nullable() }), undefined],
  [lock({}), lock({ a: z.date().default(() => new Date()) }), "A.a is now required"],
  [lock({ a: z.array(z.object({})) }), lock({ a: z.array(z.object({ b: z.int() })) }), "A.a[].b is now required"],
  [lock({ a: z.string() }), lock({ a: z.date() }), "may be stored as string"],
  [lock({ a: z.enum(["x", "y"]) }), lock({ a: z.enum(["x"]) }), "string y"],
  [lock({}, indexed({})), lock({}, indexed({ shards: 4 })), "in 4 shards"],
  [lock({}, indexed({})), lock({}, indexed({ when: { id: "1" } })), "when id ="],
])("a change is judged by what is stored, case %#", (before, after, fault) => {
  expect(breakingChanges(before, after)).toEqual(fault ? [expect.stringContaining(fault)] : []);
});

test("a damaged or newer lock file says so", () => {
  expect(() => parseLock("<<<<<<< HEAD\n{", "x")).toThrow("merge conflict");
  expect(() => parseLock('{"version":2}', "x")).toThrow("newer Sparsely");
});
