import { checkCount, checkNames, invalidModel } from "../errors.js";
import type { DateFormat } from "../fields/field.js";
import type { KeyAttribute } from "../model/entity-model.js";
import type { Layout, TemplatePlace } from "../model/layout.js";
import { compareText, type Stored } from "../values/value.js";
import { applyCasing, type Casing, plainKeyPart } from "./plain-key-part.js";

/** What every layout can be told. */
export interface CommonLayoutOptions {
  /** The attribute name of each top-level field that is not stored under its own. */
  readonly attributes?: Readonly<Record<string, string>>;
  /** The width that each field is padded to with zeros, inside keys. An unpadded number does not sort. */
  readonly padding?: Readonly<Record<string, number>>;
}

/** The options of `handWritten`. */
export interface HandWrittenOptions extends CommonLayoutOptions {
  /** What is done to the letters of templated keys. "none" by default. */
  readonly casing?: Casing;
  /** With `casing`, treats values that differ only in case as the same one. */
  readonly ignoreCase?: boolean;
  /** The character that is stored for the "#" after each placeholder. */
  readonly separator?: string;
  /** An attribute that names each item's entity. The value is the entity's name by default. */
  readonly type?: { readonly attribute: string; readonly value?: string };
  /** Fields of the primary key that are stored nowhere else. */
  readonly keyOnly?: readonly string[];
  /** How dates are stored. "iso" by default. */
  readonly dates?: DateFormat;
  /** Stores bytes as base64 strings. */
  readonly base64?: boolean;
  /** Leaves out top-level attributes that are null. */
  readonly omitNulls?: boolean;
}

export const COMMON_OPTIONS: readonly string[] = ["attributes", "padding"];

/** Names a layout with its settings, whatever order they were written in. */
export function layoutId(name: string, options: object, known: readonly string[]): string {
  checkNames(options, known, `${name}()`, invalidModel);
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)))
      : value;
  return `${name} ${JSON.stringify(options, sorted)}`;
}

function faultOf(keys: readonly KeyAttribute[], row: Stored): string | undefined {
  const broken = keys.find(({ name, template, pattern }) => template && pattern?.test(row[name]?.S ?? "") === false);
  return (
    broken && `its key "${broken.name}" does not fit "${broken.template?.source}", so its values cannot be told apart`
  );
}

/** Keys sort as their values do once the separator is taken for the lowest character. */
function misordered(sort: readonly KeyAttribute[], a: Stored, b: Stored): boolean {
  return sort.some(({ name, template }) => {
    if (!template) return false;
    const keys = [a, b].map((row) => row[name]?.S ?? "") as [string, string];
    const tuples = keys.map((key) => {
      let rest = key;
      // Only the separators that end a value: the last value may hold more of them.
      const values = template.literals.slice(0, -1).map((literal, at) => {
        rest = rest.slice(literal.length);
        const end = rest.indexOf(template.literals[at + 1] || "\0", template.parts[at]?.length);
        const value = end < 0 ? rest : rest.slice(0, end);
        rest = rest.slice(value.length);
        return value;
      });
      return values.join("\0");
    }) as [string, string];
    return Math.sign(compareText(...keys)) !== Math.sign(compareText(...tuples));
  });
}

export function caseLiterals(template: string, casing: Casing): string {
  return template.replace(/\{[^{}]*\}|[^{]+/g, (piece) => (piece[0] === "{" ? piece : applyCasing(piece, casing)));
}

/** The base of every preset: keys that escape nothing. */
export function plainLayout(
  id: string,
  { attributes, padding = {}, ignoreCase = false }: HandWrittenOptions,
  separators: string = "#",
  casingAt: (place: TemplatePlace) => Casing = () => "none",
): Layout {
  const widths = new Map(Object.entries(padding));
  for (const [field, width] of widths) checkCount(width, `The padding of "${field}"`, 1024, invalidModel);
  return {
    id,
    attributes,
    separators,
    faultOf,
    misordered,
    keyPart: (member, place, endsKey) =>
      plainKeyPart(member, {
        casing: casingAt(place),
        ignoreCase,
        width: widths.get(member.name),
        // At the end of an index key a separator is harmless. In a primary key it could spell another entity's.
        forbidden: endsKey && place.index !== undefined ? "" : separators,
        sorts: place.role === "sort",
      }),
  };
}

/**
 * The layout of a table that was written by hand: values go into keys as they are.
 *
 * @example
 * entity(shop, "Order", {
 *   schema,
 *   key: { partition: "USER#{userId}", sort: "ORDER#{orderNo}" },
 *   layout: handWritten({ padding: { orderNo: 6 }, keyOnly: ["userId"], type: { attribute: "type" } }),
 * });
 */
export function handWritten(options: HandWrittenOptions = {}): Layout {
  const known = ["casing", "ignoreCase", "separator", "type", "keyOnly", "dates", "base64", "omitNulls"];
  const id = layoutId("handWritten", options, [...known, ...COMMON_OPTIONS]);
  const { casing = "none", separator = "#", type, keyOnly, dates, base64, omitNulls } = options;
  if (!/^[!-/:-@[-`|~]$/.test(separator))
    throw invalidModel('handWritten(): separator is one punctuation mark, such as ":".');
  return {
    ...plainLayout(id, options, separator, () => casing),
    template: (declared) =>
      caseLiterals(
        declared.replaceAll("}#", () => `}${separator}`),
        casing,
      ),
    markers: (entity) => (type ? { [type.attribute]: type.value ?? entity } : {}),
    keyOnly,
    dates,
    base64,
    omitNulls,
  };
}
