import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Engine } from "../engine.js";
import { collectionTooLarge, findOverflow } from "../operations/shared/item-collections.js";
import { Request } from "../operations/shared/request.js";
import { locateWrite, planWrite, readWrite, type WriteInput } from "../operations/shared/write.js";
import type { Change, Table } from "../storage/table.js";
import { isRecord } from "../values/decode.js";
import { RecordSplitter } from "./record-splitter.js";
import { DataFileError, type LoadOptions, readText } from "./text-file.js";

const DATA_FILE = /^(?!manifest-|\.).*\.(?:json|jsonl|ndjson)(?:\.gz)?$/i;

/** The file itself, or the data files anywhere in a folder, such as that of an export. */
async function filesAt(path: string): Promise<string[]> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isDirectory()) return [path];
  const names = (await readdir(path, { recursive: true })).filter((name) => DATA_FILE.test(basename(name)));
  if (names.length === 0) throw new DataFileError(path, undefined, "it holds no .json, .jsonl or .json.gz file");
  return names.sort().map((name) => join(path, name));
}

function itemOf(record: Record<string, unknown>): WriteInput["Item"] {
  const names = Object.keys(record);
  if (isRecord(record.Metadata) && "WriteTimestampMicros" in record.Metadata) {
    throw new Error("this is a change from an incremental export. Only a full export can be imported");
  }
  const item = names.length === 1 && isRecord(record.Item) ? record.Item : record;
  for (const name in item) {
    if (isRecord(item[name])) continue;
    throw new Error(`"${name}" is plain JSON. An item must be in DynamoDB JSON, such as {"name": {"S": "Ada"}}`);
  }
  return item as WriteInput["Item"];
}

function planAgain(table: Table, { after }: Change): Change {
  return planWrite(locateWrite(table, { kind: "put", subject: after as NonNullable<Change["after"]> }));
}

/** Puts the items of some files into a table, all of them or none. Returns how many were read. */
export async function importItems(
  engine: Engine,
  tableName: string,
  paths: readonly string[],
  { onProgress }: LoadOptions,
): Promise<number> {
  const first = new Request(engine, engine.settle(), "").managedTable(tableName);
  const { definition } = first;
  const planned = new Map<string, Change>();
  let items = 0;
  for (const file of (await Promise.all(paths.map(filesAt))).flat()) {
    const splitter = new RecordSplitter(file, (record) => {
      const change = planWrite(locateWrite(first, readWrite("put", { Item: itemOf(record) })));
      planned.set(change.key, change);
      items++;
    });
    for await (const { text, bytes, totalBytes } of readText(file)) {
      splitter.write(text);
      onProgress?.({ file, bytes, totalBytes, items });
    }
    splitter.end();
  }

  // Requests went on while the files were read, and may have changed the table or some of these items.
  const request = new Request(engine, engine.settle(), "");
  const table = request.managedTable(tableName);
  const changes = [...planned.values()].map((change) =>
    table.definition === definition && table.get(change.key) === change.before ? change : planAgain(table, change),
  );
  if (findOverflow(request, changes)) throw collectionTooLarge();
  for (const change of changes) engine.db.commit(change, request.now);
  engine.db.publish();
  return items;
}
