import { compare, equal } from "../values/compare.js";
import { describeScalar } from "../values/text.js";
import { type Scalar, typeOf, type ValueType } from "../values/value.js";
import { type ActionSyntax, ExpressionError, type Syntax } from "./parser.js";
import { describePath } from "./path-tree.js";
import type { Placeholders } from "./placeholders.js";
import type { Comparator, Condition, Operand, PathOperand, Term, UpdateAction } from "./tree.js";

// Turns syntax into the tree: fills in placeholders, and checks all that can be checked without an item.

type Call = Extract<Syntax, { args: unknown }>;

const ARITY = new Map([
  ["attribute_exists", 1],
  ["attribute_not_exists", 1],
  ["attribute_type", 2],
  ["begins_with", 2],
  ["contains", 2],
  ["size", 1],
  ["if_not_exists", 2],
  ["list_append", 2],
]);
export const UPDATE_FUNCTIONS = ["if_not_exists", "list_append"];
export const SCALARS: ValueType[] = ["S", "N", "B"];
const SETS: ValueType[] = ["SS", "NS", "BS"];
const TYPE_NAMES = ["B", "NULL", "SS", "BOOL", "L", "BS", "N", "NS", "S", "M"];
const LONG_TYPE_NAMES: Partial<Record<ValueType, string>> = {
  S: "STRING",
  N: "NUMBER",
  B: "BINARY",
  BOOL: "BOOLEAN",
  L: "LIST",
  M: "MAP",
};
const MAX_IN_OPERANDS = 100;
const WRONG_TYPE = "Incorrect operand type for operator or function; ";

function checkCall({ name, args }: Call, inUpdate: boolean): void {
  if (!ARITY.has(name)) throw new ExpressionError(`Invalid function name; function: ${name}`);
  if (UPDATE_FUNCTIONS.includes(name) !== inUpdate) {
    const place = inUpdate ? "an update" : "a condition";
    throw new ExpressionError(`The function is not allowed in ${place} expression; function: ${name}`);
  }
  if (args.length !== ARITY.get(name)) {
    throw new ExpressionError(
      `Incorrect number of operands for operator or function; operator or function: ${name}, number of operands: ${args.length}`,
    );
  }
}

function misused(name: string): ExpressionError {
  return new ExpressionError(`The function is not allowed to be used this way in an expression; function: ${name}`);
}

function checkTypes(name: string, operands: readonly (Operand | Term)[], allowed: readonly ValueType[]): void {
  for (const operand of operands) {
    const type = operand.kind === "value" ? typeOf(operand.value) : operand.kind === "size" ? "N" : undefined;
    if (type && !allowed.includes(type)) {
      throw new ExpressionError(`${WRONG_TYPE}operator or function: ${name}, operand type: ${type}`);
    }
  }
}

function requirePath(name: string, operand: Operand | Term): PathOperand {
  if (operand.kind === "path") return operand;
  throw new ExpressionError(`Operator or function requires a document path; operator or function: ${name}`);
}

function bindOperand(syntax: Syntax, placeholders: Placeholders): Operand {
  if (syntax.kind === "path") return { kind: "path", path: placeholders.path(syntax.path) };
  if (syntax.kind === "placeholder") return { kind: "value", value: placeholders.value(syntax.name) };
  checkCall(syntax, false);
  if (syntax.name !== "size") throw misused(syntax.name);
  const of = bindOperand(syntax.args[0] as Syntax, placeholders);
  checkTypes("size", [of], ["S", "B", "L", "M", ...SETS]);
  return { kind: "size", of };
}

function checkDistinct(name: string, first: Operand, rest: readonly Operand[]): void {
  if (first.kind === "path" && rest.some((other) => other.kind === "path" && equal(other.path, first.path))) {
    throw new ExpressionError(
      `The first operand must be distinct from the remaining operands for this operator or function; operator: ${name}, first operand: ${describePath(first.path)}`,
    );
  }
}

function checkBounds(low: Operand, high: Operand): void {
  if (low.kind !== "value" || high.kind !== "value") return;
  const order = compare(low.value, high.value);
  if (order <= 0) return;
  const rule =
    order > 0 ? "upper bound to be greater than or equal to lower bound" : "same data type for lower and upper bounds";
  throw new ExpressionError(
    `The BETWEEN operator requires ${rule}; lower bound operand: ${describeScalar(low.value as Scalar)}, upper bound operand: ${describeScalar(high.value as Scalar)}`,
  );
}

/** The tree of a condition, filter or key condition. */
export function bindCondition(syntax: Syntax, placeholders: Placeholders): Condition {
  const { kind, name, args } = syntax as Call;
  if (kind === "call") checkCall(syntax as Call, false);
  if (name === "AND" || name === "OR") {
    return { kind: name === "AND" ? "and" : "or", conditions: args.map((arg) => bindCondition(arg, placeholders)) };
  }
  if (name === "NOT") return { kind: "not", condition: bindCondition(args[0] as Syntax, placeholders) };

  const operands = args.map((arg) => bindOperand(arg, placeholders));
  const [left, right, high] = operands as [Operand, Operand, Operand];
  const rest = operands.slice(1);
  checkDistinct(name, left, rest);
  switch (name) {
    case "size":
      throw misused(name);
    case "attribute_exists":
    case "attribute_not_exists":
      return { kind: name, left: requirePath(name, left) };
    case "attribute_type":
      checkTypes(name, rest, ["S"]);
      if (right.kind !== "value")
        throw new ExpressionError(`${WRONG_TYPE}operator or function: ${name}, operand type: PATH`);
      if (!TYPE_NAMES.includes(right.value as string)) {
        throw new ExpressionError(
          `Invalid attribute type name found; type: ${right.value}, valid types: {${TYPE_NAMES.join(",")}}`,
        );
      }
      return { kind: name, left, right };
    case "begins_with":
      checkTypes(name, operands, ["S", "B"]);
      return { kind: name, left, right };
    case "IN":
      if (rest.length > MAX_IN_OPERANDS) {
        throw new ExpressionError(
          `The IN operator is provided with too many operands; number of operands: ${rest.length}`,
        );
      }
      return { kind: "in", left, options: rest };
    case "BETWEEN":
      checkTypes(name, operands, SCALARS);
      checkBounds(right, high);
      return { kind: "between", left, low: right, high };
    case "contains":
    case "=":
    case "<>":
      return { kind: name, left, right };
    default:
      checkTypes(name, operands, SCALARS);
      return { kind: name as Comparator, left, right };
  }
}

function bindTerm(syntax: Syntax, placeholders: Placeholders): Term {
  if (!("args" in syntax)) return bindOperand(syntax, placeholders) as Term;
  if (syntax.kind === "call") checkCall(syntax, true);
  const kind = syntax.name as "+" | "-" | "list_append" | "if_not_exists";
  const [left, right] = syntax.args.map((arg) => bindTerm(arg, placeholders)) as [Term, Term];
  if (kind === "if_not_exists") return { kind, left: requirePath(kind, left), right };
  if (kind === "list_append" && (left.kind === kind || right.kind === kind)) throw misused(kind);
  checkTypes(kind, [left, right], [kind === "list_append" ? "L" : "N"]);
  return { kind, left, right };
}

/** The tree of one action of an update expression. */
export function bindAction({ clause, path: written, operand }: ActionSyntax, placeholders: Placeholders): UpdateAction {
  const path = placeholders.path(written);
  if (!operand) return { kind: "remove", path };
  if (clause === "SET") return { kind: "set", path, term: bindTerm(operand, placeholders) };
  const value = placeholders.value((operand as Call).name);
  const type = typeOf(value);
  if (!SETS.includes(type) && !(clause === "ADD" && type === "N")) {
    throw new ExpressionError(
      `${WRONG_TYPE}operator: ${clause}, operand type: ${LONG_TYPE_NAMES[type] ?? type}, typeSet: ALLOWED_FOR_${clause}_OPERAND`,
    );
  }
  return { kind: clause === "ADD" ? "add" : "delete", path, value };
}
