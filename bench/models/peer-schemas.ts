// ElectroDB and OneTable declare entities as plain data, which also serves as source code.
import { type Field, KEY_DIGITS, type Key, keyFields, type Model, mapValues, template } from "./model.js";

function electroAttribute(field: Field): object {
  if (typeof field === "string") return { type: field, required: true };
  if ("oneOf" in field) return { type: field.oneOf, required: true };
  if ("list" in field) return { type: "list", items: electroAttribute(field.list), required: true };
  return { type: "map", properties: mapValues(field.map, electroAttribute), required: true };
}

/** Its access pattern `list` is the index if there is one, and otherwise the table's key. */
export function electroSchema(model: Model): object {
  const access = (prefix: string, { partition, sort }: Key): object => ({
    pk: { field: `${prefix}pk`, composite: partition },
    sk: { field: `${prefix}sk`, composite: sort },
  });
  const primary = access("", model.key);
  return {
    model: { entity: model.name, version: "1", service: "bench" },
    attributes: mapValues(model.fields, (field, name) => ({
      ...electroAttribute(field),
      ...(field === "number" && keyFields(model).includes(name) && { padding: { length: KEY_DIGITS, char: "0" } }),
    })),
    indexes: model.index ? { primary, list: { index: "gsi1", ...access("gsi1", model.index) } } : { list: primary },
  };
}

function oneTableField(field: Field): object {
  if (typeof field === "string") return { type: field, required: true };
  if ("oneOf" in field) return { type: "string", enum: field.oneOf, required: true };
  if ("list" in field) return { type: "array", items: oneTableField(field.list), required: true };
  return { type: "object", schema: mapValues(field.map, oneTableField), required: true };
}

export function oneTableSchema(model: Model): object {
  const placeholder = (name: string): string => `\${${name}${model.fields[name] === "number" ? `:${KEY_DIGITS}` : ""}}`;
  const keys = (prefix: string, { partition, sort }: Key): object => ({
    [`${prefix}pk`]: { type: "string", value: template(model, partition, placeholder) },
    [`${prefix}sk`]: { type: "string", value: template(model, sort, placeholder) },
  });
  const attributes = {
    ...keys("", model.key),
    ...(model.index && keys("gsi1", model.index)),
    ...mapValues(model.fields, oneTableField),
  };
  return {
    format: "onetable:1.1.0",
    version: "0.0.1",
    indexes: { primary: { hash: "pk", sort: "sk" }, gsi1: { hash: "gsi1pk", sort: "gsi1sk" } },
    models: { [model.name]: attributes },
    params: { timestamps: false },
  };
}
