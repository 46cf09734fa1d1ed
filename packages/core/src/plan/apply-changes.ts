// Works out in JavaScript what an update makes of an attribute, for the plans that have read the item.
import { FREE_FORM } from "../fields/decode.js";
import { type Field, isOmitted, keyTypeOf } from "../fields/field.js";
import { Mismatch, within } from "../fields/mismatch.js";
import { addDecimals, roundFraction } from "../values/decimal.js";
import { attributeOf, identityOf, membersOf, type Stored, setOf, type Value } from "../values/value.js";
import { typeOf } from "./parse-changes.js";
import type { Change } from "./write.js";

function combine({ operator, target, value = {} }: Change, current: Value | undefined): Value | undefined {
  if (value.N) {
    const sum = addDecimals(current?.N ?? "0", value.N);
    return { N: typeOf(target.field).kind === "number" ? roundFraction(sum) : sum };
  }
  const ours = membersOf(current) ?? [];
  const theirs = membersOf(value) as Value[];
  if (operator === "append") return { L: [...ours, ...theirs] };
  if (operator === "delete" && !membersOf(current)) return current;
  const element = (typeOf(target.field) as { element?: Field }).element ?? FREE_FORM;
  const members = new Map(ours.map((it) => [identityOf(it), it]));
  for (const it of theirs) {
    if (operator === "add") members.set(identityOf(it), it);
    else members.delete(identityOf(it));
  }
  const L = [...members.values()];
  return keyTypeOf(element) && !element.nullable ? setOf(L) : { L };
}

/** The new value at one level of the changes' paths. What they do not name stays as stored, known or not. */
function applyAt(changes: readonly Change[], depth: number, stored: Value | undefined): Value | undefined {
  const { target } = changes[0] as Change;
  const member = target.steps[depth]?.member;
  const current = stored ?? member?.fallback();
  if (depth === target.steps.length - 1) {
    let result = current;
    for (const change of changes) {
      if (change.operator === "setIfAbsent") result = stored ?? change.value;
      else result = change.operator === "set" || change.operator === "remove" ? change.value : combine(change, result);
    }
    return result && isOmitted(member, result) ? undefined : result;
  }
  const byStep = new Map<string | number, Change[]>();
  for (const change of changes) {
    const step = change.target.path[depth + 1] as string | number;
    byStep.set(step, [...(byStep.get(step) ?? []), change]);
  }
  const list: (Value | undefined)[] = [...(current?.L ?? [])];
  const map: Stored = { ...current?.M };
  for (const [step, below] of byStep) {
    const value = applyAt(below, depth + 1, typeof step === "number" ? list[step] : attributeOf(map, step));
    if (typeof step === "number" ? value && step >= list.length : value && current && !current.M && !current.NULL) {
      throw within(new Mismatch("the stored item has no such place"), below[0]?.target.text as string);
    }
    if (typeof step === "number") list[step] = value;
    else if (value) map[step] = value;
    else delete map[step];
  }
  if (current?.L) return { L: list.filter((value) => !!value) };
  return current?.M || Object.keys(map).length ? { M: map } : stored;
}

/** The new value of a top-level attribute. */
export function applyChanges(changes: readonly Change[], stored: Value | undefined): Value | undefined {
  return applyAt(changes, 0, stored);
}
