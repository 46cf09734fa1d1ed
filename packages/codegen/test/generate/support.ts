import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const fixtures = fileURLToPath(new URL("../fixtures", import.meta.url));
export const root = fileURLToPath(new URL("../../../..", import.meta.url));

/** A copy of the sample schemas, inside the repository so that its imports resolve. */
export function project() {
  mkdirSync(join(root, ".scratch"), { recursive: true });
  const folder = mkdtempSync(join(root, ".scratch", "generate-"));
  cpSync(join(fixtures, "schemas"), folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (name: string) => join(folder, name);
}
