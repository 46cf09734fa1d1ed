import type { Lock, LockedField } from "./format.js";

const BACKFILL = "Run sparsely apply afterwards, to backfill.";
const FREE_FORM = /^(string|number|boolean|null|object|record|array|tuple)\b/;

function own<T>(record: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

function changed(subject: string, before: string, after: string | undefined, effect: string): string[] {
  return after === undefined || after === before ? [] : [`${subject} was "${before}" and is now "${after}". ${effect}`];
}

function eachChanged(
  subject: string,
  before: Record<string, string>,
  after: Record<string, string>,
  effect: string,
): string[] {
  return Object.entries(before).flatMap(([name, text]) =>
    changed(`${subject} ${name}`, text, own(after, name), effect),
  );
}

/** Whether what was stored as `type` reads as one of `types`: an enum's member also reads as its primitive. */
function stillReads(type: string, types: readonly string[]): boolean {
  return types.some(
    (it) =>
      it === type ||
      (it === "json" ? FREE_FORM.test(type) : type.startsWith(`${it} `) && !it.includes(" ") && it !== "bytes"),
  );
}

function compareFields(path: string, before: LockedField, after: LockedField): string[] {
  const lost = before.types.filter((type) => !stillReads(type, after.types));
  if (lost.length)
    return [
      `${path} may be stored as ${lost.join(" or ")}, which would no longer read. It is now ${after.types.join(" or ")}.`,
    ];
  const steps = Object.entries(before.inside ?? {});
  const variants = steps.filter(([step]) => step[0] === "|");
  // A union cut down to one member is recorded as that member alone.
  const gone = after.types.includes("json") ? [] : variants.filter(([step]) => !own(after.inside, step));
  const found = gone.map(
    ([step]) => `${path} no longer has the union member ${step.slice(1)} as it was. Items that hold it may not read.`,
  );
  for (const [step, field] of Object.entries(after.inside ?? {})) {
    const name = field.name ?? step.slice(1);
    const where = step[0] === "." ? `${path}.${name}` : path + step;
    const old = own(before.inside, step);
    const moved =
      !old && step[0] === "." && steps.find(([other, it]) => other[0] === "." && (it.name ?? other.slice(1)) === name);
    const hadSiblings = steps.some(([other]) => other[0] === step[0]) || before.types.join() === "object";
    if (moved)
      found.push(
        ...changed(`${where}: its attribute`, moved[0].slice(1), step.slice(1), "Stored values would not be read."),
      );
    else if (field.required && !old?.required && hadSiblings) {
      found.push(
        `${where} is now required, and stored items may lack it. Make it optional, or give it a constant default.`,
      );
    }
    if (old) found.push(...compareFields(where, old, field));
  }
  return found;
}

/** Each change that would strand stored items, explained. Additions give none. */
export function breakingChanges(before: Lock, after: Lock): string[] {
  const found: string[] = [];
  for (const [name, old] of Object.entries(before.tables)) {
    const table = own(after.tables, name);
    if (!table) continue;
    const locals = [old, table].map((it) => JSON.stringify(Object.entries(it.localIndexes).sort()));
    found.push(
      ...changed(`Table ${name}: the key`, old.key, table.key, "That needs a new table."),
      ...eachChanged(
        `Table ${name}: index`,
        old.globalIndexes,
        table.globalIndexes,
        "An index cannot change in place. Add one with a new name.",
      ),
      ...(locals[0] === locals[1] ? [] : [`Table ${name}: the local indexes changed. That needs a new table.`]),
    );
  }
  for (const [name, old] of Object.entries(before.entities)) {
    const entity = own(after.entities, name);
    if (!entity) {
      found.push(`${name} was removed or renamed. What is stored under that name would stay behind.`);
      continue;
    }
    const unreachable = "Stored items would no longer be found.";
    found.push(
      ...changed(`${name}: the table`, old.table, entity.table, unreachable),
      ...changed(`${name}: the layout`, old.layout, entity.layout, unreachable),
      ...eachChanged(`${name}: primary key`, old.key, entity.key, unreachable),
      ...eachChanged(
        `${name}: index key`,
        old.indexKeys,
        entity.indexKeys,
        `Stored items keep their old keys. ${BACKFILL}`,
      ),
      ...eachChanged(`${name}: unique`, old.uniques, entity.uniques, `Stored guards hold the old values. ${BACKFILL}`),
      ...compareFields(name, old.item, entity.item),
    );
  }
  return found;
}
