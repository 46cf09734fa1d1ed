import type { Command } from "commander";
import { EXIT, reportProblem } from "../commands/shared/exit.js";
import { describeChange, type LayoutChange, StrandingError } from "./change.js";
import type { LockOptions } from "./draft-lock.js";

/** Adds the lock file's options to `sparsely generate`. */
export function withLockOptions(command: Command): Command {
  return command
    .option(
      "--accept <name>",
      "accept the changes to this entity or table that strand stored items (repeatable)",
      (name: string, names: string[] = []) => [...names, name],
    )
    .option("--accept-all", "accept every such change, as while nothing is stored yet")
    .option("--no-lock", "neither read nor write the lock file");
}

/** Those options as arguments, for each run of `--watch`. */
export function lockArguments({ accept = [], acceptAll, lock }: LockOptions): string[] {
  return [
    ...accept.map((name) => `--accept=${name}`),
    ...(acceptAll ? ["--accept-all"] : []),
    ...(lock === false ? ["--no-lock"] : []),
  ];
}

export function reportChanges(changes: readonly LayoutChange[]): void {
  for (const change of changes) console.error(`${change.strands ? "accepted" : "note"}: ${describeChange(change)}`);
}

/** A refusal is a finding, not a failure. Any other error is thrown again. */
export function reportRefusal(error: unknown, json: boolean | undefined): undefined {
  if (!(error instanceof StrandingError)) throw error;
  if (json) console.log(JSON.stringify({ files: [], changes: error.changes }, undefined, 2));
  reportProblem(error.message, EXIT.found);
}
