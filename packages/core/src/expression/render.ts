import { invalidInput } from "../errors.js";
import type { Path } from "../values/value.js";
import type { Condition, Test } from "./condition.js";
import { Placeholders } from "./placeholders.js";
import { type Edits, renderUpdate } from "./render-update.js";

/** The expressions of one request. */
export interface Expressions {
  key?: Condition;
  filter?: Condition;
  condition?: Condition;
  update?: Edits;
  /** Attributes, or paths inside them. */
  projection?: readonly (string | Path)[];
}

/** A request's input, in the SDK's shape. */
export type Input = Record<string, unknown>;

const MAX_EXPRESSION_BYTES = 4096;
const MAX_OPERATORS = 300;

/** In a condition. A function counts as one, and so does BETWEEN, by its AND. */
const OPERATOR = /[<=>]+|\b(AND|OR|NOT|IN)\b|[a-z]\(/g;

function checkOperators(parameter: string, text: string): string {
  // An operator takes four characters at least, so most conditions need no count.
  const count = text.length > 4 * MAX_OPERATORS ? (text.match(OPERATOR)?.length ?? 0) : 0;
  if (count <= MAX_OPERATORS) return text;
  const advice = 'Each comparison is one, and so is each "and" or "or" between two. An "in" list counts once.';
  throw invalidInput(`The ${parameter} has ${count} operators, over DynamoDB's limit of ${MAX_OPERATORS}. ${advice}`);
}

function renderTest({ operator, path, values, size, other }: Test, placeholders: Placeholders): string {
  const subject = size ? `size(${placeholders.path(path)})` : placeholders.path(path);
  if (other) return `${subject} ${operator} ${placeholders.path(other)}`;
  if (values.length === 0) return `${operator}(${subject})`;
  const operands = values.map((value) => placeholders.value(value));
  if (operator === "IN") return `${subject} IN (${operands.join(",")})`;
  if (operator.length < 3 || operator === "BETWEEN") return `${subject} ${operator} ${operands.join(" AND ")}`;
  return `${operator}(${subject}, ${operands[0]})`;
}

function renderCondition(condition: Exclude<Condition, boolean>, placeholders: Placeholders, parent?: string): string {
  if (condition.kind === "test") return renderTest(condition, placeholders);
  const parts = condition.of.map((part) => renderCondition(part as Test, placeholders, condition.kind));
  if (condition.kind === "NOT") return `NOT ${parts[0]}`;
  const text = parts.join(` ${condition.kind} `);
  return parent && parent !== condition.kind ? `(${text})` : text;
}

/** DynamoDB refuses a path beside the attribute that holds it. */
function renderProjection(projection: readonly (string | Path)[], placeholders: Placeholders): string {
  const texts = new Set<string>();
  for (const it of projection) {
    if (typeof it === "string") texts.add(placeholders.name(it));
    else if (!projection.includes(it[0] as string)) texts.add(placeholders.path(it));
  }
  return [...texts].join(", ");
}

/** Adds the text of the expressions, and their placeholders, to a request's input. */
export function render(input: Input, { key, filter, condition, update, projection }: Expressions): Input {
  const placeholders = new Placeholders(update?.form?.names);
  const write = (parameter: string, text: string): void => {
    if (text.length > MAX_EXPRESSION_BYTES) {
      throw invalidInput(`The ${parameter} is over DynamoDB's limit of 4,096 bytes. Name fewer fields or values.`);
    }
    input[parameter] = parameter === "UpdateExpression" ? text : checkOperators(parameter, text);
  };
  const writeCondition = (parameter: string, tree: Condition | undefined): void => {
    if (tree === undefined || tree === true) return;
    // The language has no constant for false.
    const never = tree === false && placeholders.name("_");
    write(
      parameter,
      tree ? renderCondition(tree, placeholders) : `attribute_exists(${never}) AND attribute_not_exists(${never})`,
    );
  };
  if (update?.length) write("UpdateExpression", renderUpdate(update, placeholders));
  writeCondition("KeyConditionExpression", key);
  writeCondition("FilterExpression", filter);
  writeCondition("ConditionExpression", condition);
  if (projection) write("ProjectionExpression", renderProjection(projection, placeholders));
  if (placeholders.nameCount) input.ExpressionAttributeNames = placeholders.names;
  if (placeholders.valueCount) input.ExpressionAttributeValues = placeholders.values;
  return input;
}
