import type { Path, Stored, Value } from "../values/value.js";

// Made once each, since a new string must be hashed before it can be a property's name.
const NAMES: string[] = [];
const VALUES: string[] = [];
const MAX_KEPT = 1000;

function numbered(kept: string[], prefix: string, at: number): string {
  if (at === kept.length && at < MAX_KEPT) kept.push(prefix + at);
  return kept[at] ?? prefix + at;
}

/** Names that are numbered once, for many requests that use them all. */
export interface Names {
  readonly byName: ReadonlyMap<string, string>;
  readonly names: Readonly<Record<string, string>>;
}

export function numberNames(all: readonly string[]): Names {
  const byName = new Map(all.map((name, at) => [name, numbered(NAMES, "#n", at)]));
  return { byName, names: Object.fromEntries(Array.from(byName, ([name, placeholder]) => [placeholder, name])) };
}

/** Numbers every name and value, so that no text of the user's is ever part of an expression. */
export class Placeholders {
  readonly names: Record<string, string>;
  readonly values: Stored = {};
  valueCount = 0;
  readonly #given: Names | undefined;
  readonly #byName = new Map<string, string>();

  constructor(given?: Names) {
    this.#given = given;
    this.names = Object.assign({}, given?.names);
  }

  get nameCount(): number {
    return (this.#given?.byName.size ?? 0) + this.#byName.size;
  }

  path(path: Path): string {
    let text = "";
    for (const step of path) text += typeof step === "number" ? `[${step}]` : (text && ".") + this.name(step);
    return text;
  }

  name(name: string): string {
    let placeholder = this.#given?.byName.get(name) ?? this.#byName.get(name);
    if (!placeholder) {
      placeholder = numbered(NAMES, "#n", this.nameCount);
      this.#byName.set(name, placeholder);
      this.names[placeholder] = name;
    }
    return placeholder;
  }

  value(value: Value | undefined): string {
    const placeholder = numbered(VALUES, ":v", this.valueCount++);
    this.values[placeholder] = value as Value;
    return placeholder;
  }
}
