export type Item = Record<string, unknown>;

/** A type that every library can declare. */
export type Field =
  | "string"
  | "number"
  | "boolean"
  | { readonly oneOf: readonly string[] }
  | { readonly list: Field }
  | { readonly map: Fields };

export type Fields = Readonly<Record<string, Field>>;

/** The fields that a key is made of. */
export interface Key {
  readonly partition: readonly string[];
  readonly sort: readonly string[];
}

/** An entity in no library's terms. Each library's declaration is derived from it, so that they cannot differ. */
export interface Model {
  readonly name: string;
  readonly fields: Fields;
  readonly key: Key;
  /** Its key in the global index `gsi1`. Where there is one, the query reads it. */
  readonly index?: Key;
  /** Items share their partitions, and sort by `n`. */
  item(n: number): Item;
  /** What an update sets. Where there is an index, it moves the item to the end. */
  changes(n: number): Item;
}

export const TABLE = "bench";

/** The width that numbers in keys are padded to, where a library needs one. */
export const KEY_DIGITS = 8;

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}

export function range<T>(length: number, make: (n: number) => T): T[] {
  return Array.from({ length }, (_, n) => make(n));
}

/** The element at `n`, going round. */
export function cycle<T>(list: readonly T[], n: number): T {
  return list[n % list.length] as T;
}

export function pick(item: Item, names: readonly string[]): Item {
  return Object.fromEntries(names.map((name) => [name, item[name]]));
}

export function keyFields({ key }: Model): string[] {
  return [...key.partition, ...key.sort];
}

/** Spells a key as one does by hand. */
export function spell(prefix: string, names: readonly string[], item: Item): string {
  let text = prefix;
  for (const name of names) {
    const value = item[name];
    text += `#${typeof value === "number" ? String(value).padStart(KEY_DIGITS, "0") : value}`;
  }
  return text;
}

/** A key's template, in a library's own notation for placeholders. */
export function template(model: Model, names: readonly string[], placeholder: (name: string) => string): string {
  return [model.name, ...names.map(placeholder)].join("#");
}

/** About how many bytes an item has. */
export function bytesOf(model: Model): number {
  return Buffer.byteLength(JSON.stringify(model.item(0)));
}

/** How many items to read or write at once: `wanted`, unless that is more than a page of 1 MB holds. */
export function countOf(model: Model, wanted: number): number {
  return Math.min(wanted, Math.floor(950_000 / bytesOf(model)));
}
