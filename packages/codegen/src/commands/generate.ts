import { type Command, Option } from "commander";
import { shownPath } from "../files.js";
import type { GenerateOptions } from "../generate.js";
import { EXIT, reportProblem } from "./shared/exit.js";
import { schemaArgument } from "./shared/options.js";

interface Options extends GenerateOptions {
  readonly watch?: boolean;
  readonly json?: boolean;
}

/** `sparsely generate` */
export function generateCommand(program: Command): void {
  program
    .command("generate")
    .description("write the typed repository for a schema")
    .addArgument(schemaArgument())
    .option("-o, --out <path>", "the file or folder to write to (default: beside the schema)")
    .option("--check", "write nothing, and exit with 1 if a file is out of date")
    .addOption(new Option("-w, --watch", "generate again whenever the schema changes").conflicts("check"))
    .addOption(
      new Option("--import-extension <kind>", "how the generated file spells its import of the schema")
        .choices(["js", "ts", "none"])
        .default("js"),
    )
    .addOption(
      new Option("--accept-breaking-changes", "go ahead with changes that strand stored items").conflicts([
        "check",
        "watch",
      ]),
    )
    .option("--json", "print the result as JSON")
    .action(async (schema: string, options: Options): Promise<void> => {
      if (!options.watch) return generateOnce(schema, options);
      const { watch } = await import("../watch.js");
      const { out, importExtension, json } = options;
      const flags = [`--import-extension=${importExtension}`, out && `--out=${out}`, json && "--json"];
      await watch(schema, ["generate", ...flags.filter((flag): flag is string => !!flag), "--", schema]);
    });
}

async function generateOnce(schema: string, options: Options): Promise<void> {
  const { generate } = await import("../generate.js");
  const result = await generate(schema, options);
  if (options.json) console.log(JSON.stringify(result, undefined, 2));
  if (result.breaking.length && !options.acceptBreakingChanges) {
    const advice =
      "Nothing was written. If no such items are stored, or you will migrate them, generate once with --accept-breaking-changes.";
    const list = result.breaking.map((change) => `  - ${change}`);
    reportProblem(["This change would strand stored items:", ...list, advice].join("\n"), EXIT.found);
    return;
  }
  for (const { path, status } of result.files) {
    if (status === "stale") reportProblem(`${shownPath(path)} is out of date. Run sparsely generate.`, EXIT.found);
    else if (!options.json)
      console.log(status === "written" ? `Wrote ${shownPath(path)}` : `${shownPath(path)} is up to date`);
  }
}
