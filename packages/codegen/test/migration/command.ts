import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));

export const fixture = (name) => fromHere(`./fixtures/${name}`);

/** Starts the real command in a process of its own, with dummy credentials and no AWS setting of this machine's. */
export function startCommand(args, onMemory = () => {}) {
  const preloads = ["--expose-gc", "--import", "tsx", "--import", fixture("report-memory.mjs")];
  const child = spawn(process.execPath, [...preloads, fromHere("../../src/cli.ts"), ...args], {
    cwd: fromHere("."),
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    env: {
      TSX_TSCONFIG_PATH: fromHere("../../../../tsconfig.base.json"),
      AWS_ACCESS_KEY_ID: "test",
      AWS_SECRET_ACCESS_KEY: "test",
      AWS_EC2_METADATA_DISABLED: "true",
    },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (chunk) => {
      output[name] += chunk;
    });
  }
  child.on("message", onMemory);
  const ended = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
  return { child, ended };
}
