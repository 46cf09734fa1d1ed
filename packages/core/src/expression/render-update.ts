import type { Path, Value } from "../values/value.js";
import { type Names, numberNames, type Placeholders } from "./placeholders.js";

/** One clause of an update expression. `initial` is what `sum`, `append` and `prepend` start from if the attribute is absent. */
export interface Edit {
  readonly action: "set" | "setIfAbsent" | "sum" | "append" | "prepend" | "ADD" | "DELETE" | "REMOVE";
  readonly path: Path;
  readonly value?: Value;
  readonly initial?: Value;
}

/** What the puts of an entity share. */
interface PutForm {
  readonly names: Names;
  /** The last put, whose text serves while the same attributes are set and removed. */
  last?: { readonly actions: readonly Edit["action"][]; readonly text: string };
}

/** The edits of an update. A list that is made from a put's, as by `filter`, has no form. */
export type Edits = readonly Edit[] & { readonly form?: PutForm };

const forms = new WeakMap<readonly string[], PutForm>();

/** One edit for each attribute. Puts are many and wide, so those of one list of attributes share a form. */
export function putEdits(attributes: readonly string[], editOf: (attribute: string) => Edit): Edits {
  if (!forms.has(attributes)) forms.set(attributes, { names: numberNames(attributes) });
  return Object.assign(attributes.map(editOf), { form: forms.get(attributes) });
}

function spell(edits: readonly Edit[], placeholders: Placeholders): string {
  const sections = { SET: "", REMOVE: "", ADD: "", DELETE: "" };
  for (const { action, path, value, initial } of edits) {
    const target = placeholders.path(path);
    const operand = value && placeholders.value(value);
    const current = initial && `if_not_exists(${target}, ${placeholders.value(initial)})`;
    let section: keyof typeof sections = "SET";
    let clause: string;
    if (action === "set") clause = `${target} = ${operand}`;
    else if (action === "setIfAbsent") clause = `${target} = if_not_exists(${target}, ${operand})`;
    else if (action === "sum") clause = `${target} = ${current} + ${operand}`;
    else if (action === "append") clause = `${target} = list_append(${current}, ${operand})`;
    else if (action === "prepend") clause = `${target} = list_append(${operand}, ${current})`;
    else [section, clause] = [action, operand ? `${target} ${operand}` : target];
    sections[section] += sections[section] ? `, ${clause}` : ` ${section} ${clause}`;
  }
  return (sections.SET + sections.REMOVE + sections.ADD + sections.DELETE).slice(1);
}

export function renderUpdate(edits: Edits, placeholders: Placeholders): string {
  const { form } = edits;
  if (!form) return spell(edits, placeholders);
  if (form.last?.actions.every((action, at) => action === edits[at]?.action)) {
    for (const { value } of edits) if (value) placeholders.value(value);
  } else {
    form.last = { actions: edits.map(({ action }) => action), text: spell(edits, placeholders) };
  }
  return form.last.text;
}
