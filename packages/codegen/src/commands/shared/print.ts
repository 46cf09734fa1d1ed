import { type GeneratedFile, shownPath } from "../../files.js";
import { EXIT, reportProblem } from "./exit.js";

/** Prints a result for `--json`. */
export function printJson(result: object): void {
  console.log(JSON.stringify(result, undefined, 2));
}

/** Says what became of a file. With `json`, only that it is stale, which goes to standard error. */
export function reportFile({ path, status }: GeneratedFile, command: string, json: boolean | undefined): void {
  const shown = shownPath(path);
  if (status === "stale") reportProblem(`${shown} is out of date. Run sparsely ${command}.`, EXIT.found);
  else if (!json) console.log(status === "written" ? `Wrote ${shown}` : `${shown} is up to date`);
}
