import fc from "fast-check";
import { key, N, S } from "./support.js";

// Random requests in DynamoDB JSON, over so few names and values that they often meet.

/** Set SPARSELY_FUZZ to run that many times longer, and SPARSELY_SEED for other cases. */
export const runs = (count) => ({
  numRuns: count * Number(process.env.SPARSELY_FUZZ ?? 1),
  seed: Number(process.env.SPARSELY_SEED ?? 1),
});

const { constantFrom: pick, oneof, tuple } = fc;
const words = (...parts) =>
  tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));

export const VALUES = {
  ":s1": S("a"),
  ":s2": S("ab"),
  ":n1": N(1),
  ":n2": N("-2.5"),
  ":b": { B: "AQI=" },
  ":t": { BOOL: true },
  ":z": { NULL: true },
  ":ss": { SS: ["a", "b"] },
  ":ns": { NS: ["1"] },
  ":l": { L: [N(1), S("a")] },
  ":m": { M: { x: N(1), y: { L: [S("a")] } } },
  ":type": S("N"),
};

/** The request, with the values that its expressions use. */
export function withValues(request) {
  const used = (JSON.stringify(request).match(/:[a-z]\w*/g) ?? []).filter((name) => Object.hasOwn(VALUES, name));
  if (used.length === 0) return request;
  return { ...request, ExpressionAttributeValues: Object.fromEntries(used.map((name) => [name, VALUES[name]])) };
}

export const value = pick(...Object.values(VALUES));
export const placeholder = pick(...Object.keys(VALUES));
export const scalar = pick(":s1", ":s2", ":n1", ":n2", ":b");
export const path = oneof(
  { weight: 3, arbitrary: pick("a", "b", "c") },
  words(pick("a", "b", "c"), pick(".x", ".y[0]", "[0]", "[1]")),
);
export const itemKey = tuple(pick("a", "ab"), pick("a", "ab", "b", "c")).map(([pk, sk]) => key(pk, sk));

export const item = tuple(
  itemKey,
  fc.record(
    {
      a: value,
      b: value,
      c: value,
      g: pick(S("a"), S("ab")),
      score: pick(N(1), N("-2.5"), N(10)),
      l: pick(S("a"), S("b")),
    },
    { requiredKeys: [] },
  ),
).map(([keys, rest]) => ({ ...keys, ...rest }));

export const { condition } = fc.letrec((tie) => ({
  condition: oneof(
    { maxDepth: 2 },
    tie("simple"),
    tie("simple"),
    words(tie("condition"), pick(" AND ", " OR "), tie("condition")),
    words("NOT (", tie("simple"), pick(" AND ", " OR "), tie("condition"), ")"),
  ),
  simple: oneof(
    words(path, pick(" = ", " <> "), placeholder),
    words(path, pick(" < ", " <= ", " > ", " >= "), scalar),
    words(path, " BETWEEN ", pick(":n2 AND :n1", ":s1 AND :s2", ":n1 AND :n2")),
    words(path, " IN (", scalar, ", ", scalar, ")"),
    words(pick("attribute_exists(", "attribute_not_exists("), path, ")"),
    words(pick("begins_with(", "contains("), path, ", ", scalar, ")"),
    words("attribute_type(", path, ", :type)"),
    words("size(", path, pick(") > :n1", ") = :n1")),
  ),
}));

const term = oneof(
  placeholder,
  path,
  words(path, pick(" + ", " - "), pick(":n1", ":n2")),
  words("if_not_exists(", path, ", ", placeholder, ")"),
  words("list_append(", path, ", :l)"),
);

export const action = oneof(
  words("SET ", path, " = ", term),
  words("SET ", pick("g = :s1", "score = :n1", "score = :s1", "l = :s2")),
  words("REMOVE ", oneof(path, pick("g", "score", "l"))),
  words("ADD ", pick("a", "b", "c"), " ", pick(":n1", ":ss", ":ns")),
  words("DELETE ", pick("a", "b", "c"), " ", pick(":ss", ":ns")),
);

export const sortTest = pick(
  "",
  ...["= :s1", "< :s2", "<= :s2", "> :s1", ">= :s2", "BETWEEN :s1 AND :s2"].map((test) => ` AND sk ${test}`),
  " AND begins_with(sk, :s1)",
);
