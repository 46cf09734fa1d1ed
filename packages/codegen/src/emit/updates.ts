import type { Member } from "#core/fields/field.js";
import type { Slot } from "../load/shape.js";
import { code, literal } from "../text.js";
import type { PropertyLine } from "./module.js";
import { declarePathMap, type FieldPath, optionsOf, spell } from "./paths.js";
import type { Scope } from "./scope.js";
import { readonlyArray, type ValueTypes } from "./value-types.js";

/** The types that an operator takes for a slot, and none if it does not apply there. */
type Operand = (types: ValueTypes, slot: Slot) => string[];

const value: Operand = (types, slot) => [types.value(slot, "input")];

const members: Operand = (types, slot) =>
  optionsOf(slot).flatMap(({ shape }) => {
    if (shape.kind !== "set") return [];
    const member = types.value(shape.element, "input");
    return [`ReadonlySet<${member}>`, readonlyArray(member)];
  });

const addend: Operand = (types, slot) => [
  ...optionsOf(slot).flatMap(({ shape: { kind } }) =>
    kind === "number" || kind === "bigint" ? [kind] : kind === "json" ? ["number"] : [],
  ),
  ...members(types, slot),
];

const elements: Operand = (types, slot) =>
  optionsOf(slot).flatMap(({ shape }) => {
    if (shape.kind === "json") return [readonlyArray("unknown")];
    return shape.kind === "array" ? [readonlyArray(types.value(shape.element, "input"))] : [];
  });

function namesOf(list: readonly (Member | undefined)[]): string[] {
  return [...new Set(list.flatMap((member) => (member ? [member.name] : [])))];
}

/** Declares the changes that `update` and `upsert` take. */
export function declareUpdates(scope: Scope): void {
  const { module, entity, item, names, types, paths } = scope;
  const managed = namesOf([...entity.keyMembers, entity.version, entity.created, entity.updated]);
  const locked = [...new Set([...managed, ...namesOf(entity.readonly)])];
  const outside = (fields: readonly string[]): FieldPath[] => paths.filter(({ top }) => !fields.includes(top));

  const operands = (
    suffix: string,
    doc: string,
    operand: Operand,
    refused: readonly string[] = locked,
  ): string | undefined => {
    const entries = outside(refused)
      .map((path) => [path, path.slots.flatMap((slot) => operand(types, slot))] as const)
      .filter(([, found]) => found.length)
      .map(([path, found]) => [path, [...found, "undefined"]] as const);
    if (!entries.length) return undefined;
    return declarePathMap(module, {
      name: module.names.claim(item + suffix),
      doc,
      bases: module.without(refused, "an update cannot change it"),
      entries,
    });
  };
  const operator = (name: string, type: string | undefined, doc: string): PropertyLine[] =>
    type ? [{ name, type: `${type} | undefined`, doc, optional: true, readonly: true }] : [];
  const removals = (): string | undefined => {
    const removable = outside(locked).filter((path) => path.removable);
    if (!removable.length) return undefined;
    const spelled = removable.map(({ parts }) => spell(parts)).map(({ name, pattern }) => pattern ?? literal(name));
    return readonlyArray(
      module.union(module.names.claim(`${item}Removable`), "What an update can remove.", () => spelled),
    );
  };

  let lines: PropertyLine[] = [];
  module.interface(names.Update, `The changes that ${code(`${entity.name}.update`)} takes.`, () => {
    const set = operands("Set", "The values that an update can set.", value);
    lines = [
      ...operator("set", set, "Gives fields new values. `undefined` is ignored."),
      ...operator("setIfAbsent", set, "Gives values to the fields that have none."),
      ...operator(
        "add",
        operands("Add", "What an update can add to.", addend),
        "Adds to numbers, and adds members to sets.",
      ),
      ...operator(
        "append",
        operands("Append", "What an update can append to.", elements),
        "Adds elements to the ends of arrays.",
      ),
      ...operator(
        "delete",
        operands("Delete", "What an update can take members from.", members),
        "Takes members out of sets.",
      ),
      ...operator("remove", removals(), "Removes optional fields, entries of records and elements of arrays."),
    ];
    // An empty interface would take anything.
    return lines.length ? { properties: lines } : { extends: module.without(["set"], "no field can be changed") };
  });

  const doc = `The changes that ${code(`${entity.name}.upsert`)} takes.`;
  if (locked.length === managed.length) {
    module.union(names.Upsert, doc, () => [names.Update]);
    return;
  }
  module.interface(names.Upsert, doc, () => {
    const initial = operands("Initial", "The values that an upsert can give to a new item.", value, managed);
    const others = lines.filter(({ name }) => name !== "setIfAbsent");
    return {
      properties: [
        ...others,
        ...operator("setIfAbsent", initial, "Gives values to the fields that have none, readonly ones too."),
      ],
    };
  });
}
