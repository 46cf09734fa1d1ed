import { type Command, Option } from "commander";
import type { InfraOptions } from "../infra/infrastructure.js";
import { realTableNames, schemaArgument, type TableNames, tableNameOption } from "./shared/options.js";

interface Options extends InfraOptions {
  readonly tableName?: TableNames;
  readonly json?: boolean;
}

/** `sparsely infra` */
export function infraCommand(program: Command): void {
  program
    .command("infra")
    .description("print the tables as CloudFormation, CDK, Terraform or CreateTable input")
    .addArgument(schemaArgument())
    .addOption(
      new Option("-f, --format <format>", "the form to print")
        .choices(["cloudformation", "cdk", "terraform", "create-table"])
        .default("cloudformation"),
    )
    .option("--table <declared>", "print only this table")
    .addOption(tableNameOption())
    .option("--json", "print { format, text } as JSON")
    .action(async (schema: string, { format, table, tableName, json }: Options): Promise<void> => {
      const { loadModel } = await import("../load/load-model.js");
      const { infrastructure } = await import("../infra/infrastructure.js");
      const model = await loadModel(schema);
      const text = infrastructure(model, { format, table, tableNames: realTableNames(model, tableName) });
      process.stdout.write(json ? `${JSON.stringify({ format, text }, undefined, 2)}\n` : text);
      const ttl = model.tables.find(({ name }) => name === (table ?? name))?.declaration.ttl;
      if (format === "create-table" && ttl)
        console.error(`CreateTable cannot turn on TTL. Call UpdateTimeToLive for "${ttl}" afterwards.`);
    });
}
