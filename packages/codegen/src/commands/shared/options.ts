import { Argument, InvalidArgumentError, Option } from "commander";

/** The real name of each table that differs from its declared one. */
export type TableNames = Readonly<Record<string, string>>;

/** The `<schema>` argument. */
export function schemaArgument(): Argument {
  return new Argument("<schema>", "the file that exports the tables and entities");
}

/** `--table-name declared=real`, which can be repeated. Its value is `tableName`: pass it to `realTableNames`. */
export function tableNameOption(): Option {
  return new Option("--table-name <declared=real>", "a table's real name (repeatable)").argParser(
    (text: string, names: TableNames = {}): TableNames => {
      const [, declared, real] = /^([^=]+)=([\w.-]{3,255})$/.exec(text) ?? [];
      if (!declared || !real) {
        throw new InvalidArgumentError(
          'Write it as shop=shop-prod. A name is 3 to 255 letters, digits, "_", "-" or ".".',
        );
      }
      return { ...names, [declared]: real };
    },
  );
}

/** Gives every table's real name. A misspelled override is refused, since it would aim at the wrong table. */
export function realTableNames(
  { tables }: { readonly tables: readonly { readonly name: string }[] },
  overrides: TableNames = {},
): TableNames {
  const names = new Map(tables.map(({ name }) => [name, name]));
  for (const [declared, real] of Object.entries(overrides)) {
    if (!names.has(declared)) {
      throw new Error(
        `--table-name: the schema has no table "${declared}". Its tables: ${[...names.keys()].join(", ")}.`,
      );
    }
    names.set(declared, real);
  }
  const repeated = [...names.values()].find((name, at, all) => all.indexOf(name) < at);
  if (repeated) throw new Error(`--table-name: two tables would be named "${repeated}".`);
  return Object.fromEntries(names);
}
