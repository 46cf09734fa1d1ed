// The lock file is a stored format: see docs/cli.md.
import * as z from "zod/v4/mini";

/** How a value is stored. */
export interface LockedField {
  /** Its name in the schema, where that is not its attribute's. */
  readonly name?: string | undefined;
  readonly types: readonly string[];
  /** An item without it does not read. */
  readonly required?: boolean | undefined;
  /** By step: ".attribute", "[0]", "[]" for any element, ".*" for any entry, "|tag" for a member of a union. */
  readonly inside?: Readonly<Record<string, LockedField>> | undefined;
}

const texts = z.record(z.string(), z.string());

const field: z.ZodMiniType<LockedField> = z.object({
  name: z.optional(z.string()),
  types: z.array(z.string()),
  required: z.optional(z.boolean()),
  inside: z.optional(
    z.record(
      z.string(),
      z.lazy(() => field),
    ),
  ),
});

const lock = z.object({
  version: z.literal(1),
  tables: z.record(z.string(), z.object({ key: z.string(), globalIndexes: texts, localIndexes: texts })),
  entities: z.record(
    z.string(),
    z.object({ table: z.string(), layout: z.string(), key: texts, indexKeys: texts, uniques: texts, item: field }),
  ),
});

/** The stored layout of a model. */
export type Lock = z.infer<typeof lock>;

/** Reads a lock file's text. `path` names it in messages. */
export function parseLock(text: string, path: string): Lock {
  const refuse = (cause: string): Error =>
    new Error(`${path} ${cause}. Restore it from version control, or delete it to lock the schema as it is now.`);
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw refuse(
      /^<{7} /m.test(text) ? "has a merge conflict" : `is not JSON (${(error as Error).message.replace(/\s+/g, " ")})`,
    );
  }
  if (typeof json?.version === "number" && json.version > 1) {
    throw new Error(`${path} has version ${json.version}, from a newer Sparsely. Upgrade Sparsely.`);
  }
  const result = lock.safeParse(json);
  if (!result.success) throw refuse(`is not a lock file, at "${result.error.issues[0]?.path.join(".")}"`);
  return result.data;
}
