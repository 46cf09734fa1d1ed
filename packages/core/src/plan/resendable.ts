// Decides whether a single write can be sent again while the first may have been applied.
import { type Condition, mapTests, type Test } from "../expression/condition.js";
import { passes } from "../expression/evaluate.js";
import type { Edit } from "../expression/render-update.js";
import { addDecimals } from "../values/decimal.js";
import { elementsOf, type Path, type Value, valueAt } from "../values/value.js";
import { returnsReplaced } from "./returning.js";
import type { FieldChange, Planned, Write } from "./write.js";

/** An update, as far as this file needs it. */
interface Update {
  readonly key: Write["key"];
  readonly edits: readonly Edit[];
  readonly condition: Condition;
}

/**
 * True if a second application would change nothing more, or if the write's own condition stops it.
 *
 * `SET name = :n` can go again. `SET count = count + 1` cannot, unless its condition is such as `count = 5`,
 * `version = 3` or `attribute_not_exists(count)`, which the first application makes false.
 */
export function isResendable(write: Write, { edits = [], condition }: Planned): boolean {
  const isHarmless = edits.every(isIdempotent) && !returnsReplaced(write);
  return isHarmless || afterwards(condition, { key: write.key, edits, condition }) === false;
}

/** Whether a call asks only that some values end up stored, whatever was there. Any plan of it can follow any other. */
export function isLastWriterWins(write: Write): boolean {
  const { kind, entity, condition, changes } = write;
  if (kind === "create" || condition !== undefined || entity.version || returnsReplaced(write)) return false;
  return ![...(changes?.values() ?? [])].flat().some(mayAccumulate);
}

function mayAccumulate({ operator, target }: FieldChange): boolean {
  return /^(add|append|prepend)$/.test(operator) || (operator === "remove" && typeof target.path.at(-1) === "number");
}

function shiftsList({ action, path }: Edit): boolean {
  return action === "REMOVE" && typeof path.at(-1) === "number";
}

function isIdempotent(edit: Edit): boolean {
  return !grows(edit) && !(edit.action === "ADD" && edit.value?.N) && !shiftsList(edit);
}

function grows({ action }: Edit): boolean {
  return action === "sum" || action === "append" || action === "prepend";
}

function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, at) => path[at] === step);
}

/** What is left of a condition once the update is applied: each test that the update settles becomes a constant. */
function afterwards(condition: Condition, update: Update): Condition {
  return mapTests(condition, (test) => outcomeOf(test, update) ?? test);
}

function outcomeOf(test: Test, update: Update): boolean | undefined {
  const { path } = test;
  const { key, edits } = update;
  if (test.other) return undefined;
  if (Object.hasOwn(key, path[0] as string)) return passes(test, valueAt(key, path));
  if (edits.some((edit) => shiftsList(edit) && edit.path[0] === path[0])) return undefined;
  const edit = edits.find((it) => startsWith(path, it.path));
  if (!edit) return undefined;
  const { action, value } = edit;
  if (action === "set" || action === "REMOVE") {
    return passes(test, value && valueAt({ value }, ["value", ...path.slice(edit.path.length)]));
  }
  return path.length === edit.path.length ? outcomeOfPartialEdit(test, edit, update) : undefined;
}

/** For an edit whose result depends on what was stored. */
function outcomeOfPartialEdit(test: Test, edit: Edit, update: Update): boolean | undefined {
  const { action, value } = edit;
  if (test.operator === "contains" && action !== "setIfAbsent" && passes(test, value)) return action !== "DELETE";
  if (action === "DELETE") return undefined;
  if (test.values.length === 0) return passes(test, value);
  if (!grows(edit)) return undefined;
  const outcomes = allowedValues(update.condition, test, update.key)?.map((before) =>
    passes({ ...test, size: false }, grown(before, edit, test)),
  );
  return new Set(outcomes).size === 1 ? outcomes?.[0] : undefined;
}

/** The value, or the size if that is what is tested, after an edit that `grows` it. */
function grown(before: Value | undefined, { action, value, initial }: Edit, { size }: Test): Value {
  const lengthOf = (list: Value | undefined): string => String(elementsOf(list)?.length ?? 0);
  if (size) return { N: addDecimals(before?.N ?? lengthOf(initial), lengthOf(value)) };
  const start = before ?? initial;
  if (value?.N) return { N: addDecimals(start?.N ?? "0", value.N) };
  return { L: (action === "append" ? [start, value] : [value, start]).flatMap((list) => list?.L ?? []) };
}

/** The few values that a condition allows the subject of a test, if it names them all. `undefined` is no value. */
function allowedValues(condition: Condition, subject: Test, key: Write["key"]): (Value | undefined)[] | undefined {
  if (typeof condition === "boolean" || condition.kind === "NOT") return undefined;
  if (condition.kind !== "test") {
    const lists = condition.of.map((part) => allowedValues(part, subject, key));
    if (condition.kind === "AND") return lists.find((list) => list);
    return lists.includes(undefined) ? undefined : lists.flat();
  }
  const { operator, path, values, size } = condition;
  const covers = startsWith(subject.path, path);
  if (operator === "attribute_not_exists" && (covers || Object.hasOwn(key, path[0] as string))) return [undefined];
  const isSameSubject = covers && path.length === subject.path.length && !size === !subject.size && !condition.other;
  return isSameSubject && (operator === "=" || operator === "IN") ? [...values] : undefined;
}
