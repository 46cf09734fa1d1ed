import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that is removed when the test ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sparsely-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function tempFile(content, name = "file.json") {
  const file = join(tempFolder(), name);
  writeFileSync(file, content);
  return file;
}

/** All that a client can see of an emulator's tables. */
export function everything(emulator) {
  return emulator.execute("ListTables", {}).TableNames.map((TableName) => {
    const { Table } = emulator.execute("DescribeTable", { TableName });
    const indexes = [...(Table.GlobalSecondaryIndexes ?? []), ...(Table.LocalSecondaryIndexes ?? [])];
    return {
      Table,
      ...emulator.execute("DescribeTimeToLive", { TableName }),
      ...emulator.execute("ListTagsOfResource", { ResourceArn: Table.TableArn }),
      scans: [{}, ...indexes].map(({ IndexName }) => emulator.execute("Scan", { TableName, IndexName }).Items),
    };
  });
}
