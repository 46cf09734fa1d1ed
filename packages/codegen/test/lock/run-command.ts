import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { runCli } from "../../src/commands/program.js";

/** A folder for one test, in which a schema can import zod. */
export function project() {
  const folder = mkdtempSync(join(tmpdir(), "sparsely-"));
  symlinkSync(
    fileURLToPath(new URL("../../../../node_modules", import.meta.url)),
    join(folder, "node_modules"),
    "junction",
  );
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (name) => join(folder, name);
}

/** Runs the command in this process. */
export async function run(...args) {
  const output = { stdout: "", stderr: "" };
  const capture = (name) => (text) => {
    output[name] += `${text}\n`;
  };
  const spies = [
    vi.spyOn(console, "log").mockImplementation(capture("stdout")),
    vi.spyOn(console, "error").mockImplementation(capture("stderr")),
    vi.spyOn(process.stderr, "write").mockImplementation(capture("stderr")),
  ];
  try {
    await runCli(args);
    return { code: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}
