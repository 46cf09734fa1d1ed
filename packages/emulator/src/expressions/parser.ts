import { memoize } from "../memoize.js";
import { RESERVED_WORDS } from "./reserved-words.js";
import type { Path } from "./tree.js";

/** A fault in an expression. Whoever knows which parameter held it makes the ValidationException. */
export class ExpressionError extends Error {}

/** An expression as written: placeholders unresolved and functions unchecked, so it can be cached by its text. */
export type Syntax =
  | { readonly kind: "path"; readonly path: Path }
  | { readonly kind: "placeholder"; readonly name: string }
  | { readonly kind: "call" | "operator"; readonly name: string; readonly args: readonly Syntax[] };

/** One action of an update expression. */
export interface ActionSyntax {
  readonly clause: string;
  readonly path: Path;
  readonly operand?: Syntax;
}

interface Token {
  readonly text: string;
  /** A keyword in upper case, a symbol as it is, or the name of a class of tokens in lower case. */
  readonly type: string;
  readonly start: number;
}

const TOKEN = /([A-Za-z]\w*)|(#\w+)|(:\w+)|(0|[1-9]\d*)|<>|<=|>=|[^ \t\r\n]/gu;
const CLAUSES = new Set(["SET", "REMOVE", "ADD", "DELETE"]);
const KEYWORDS = new Set([...CLAUSES, "AND", "OR", "NOT", "BETWEEN", "IN"]);
export const COMPARATORS = new Set(["=", "<>", "<", "<=", ">", ">="]);
const OPERATORS = new Set([...COMPARATORS, "AND", "OR", "NOT", "IN", "+", "-"]);
export const MAX_OPERATORS = 300;

// More than an expression within the limit on operators can need, and little enough for the call stack.
const MAX_NESTING = 640;

function tokenize(source: string): Token[] {
  const tokens = [...source.matchAll(TOKEN)].map(({ 0: text, 1: word, 2: alias, 3: value, 4: digits, index }) => {
    const upper = text.toUpperCase();
    const wordType = KEYWORDS.has(upper) ? upper : "name";
    const type = word ? wordType : alias ? "alias" : value ? "value" : digits ? "digits" : text;
    return { text, type, start: index };
  });
  return [...tokens, { text: "", type: "end", start: source.trimEnd().length }];
}

class Parser {
  private readonly tokens: Token[];
  private position = 0;
  private nesting = 0;
  private readonly parenthesized = new Set<Syntax>();
  /** The first fault that is not one of syntax. AWS reports those only once the whole text has parsed. */
  private fault: string | undefined;

  constructor(private readonly source: string) {
    if (source === "") throw new ExpressionError("The expression can not be empty;");
    this.tokens = tokenize(source);
  }

  finish<T>(result: T): T {
    this.expect("end");
    if (this.fault) throw new ExpressionError(this.fault);
    // A function counts as one, and so does BETWEEN, by its AND.
    const operators = this.tokens.filter(
      ({ type }, i) => OPERATORS.has(type) || (type === "name" && this.tokens[i + 1]?.type === "("),
    );
    if (operators.length > MAX_OPERATORS) {
      throw new ExpressionError(`The expression contains too many operators; operator count: ${MAX_OPERATORS + 1}`);
    }
    return result;
  }

  private get next(): Token {
    return this.tokens[this.position] as Token;
  }

  private accept(type: string): boolean {
    if (this.next.type !== type) return false;
    this.position++;
    return true;
  }

  private expect(type: string): string {
    const { text } = this.next;
    if (!this.accept(type)) throw this.syntaxError();
    return text;
  }

  private syntaxError(): ExpressionError {
    const token = this.next;
    const first = this.tokens[this.position - 1] ?? token;
    const last = this.tokens[this.position + 1] ?? token;
    const near = this.source.slice(first.start, last.start + last.text.length);
    return new ExpressionError(`Syntax error; token: "${token.text || "<EOF>"}", near: "${near}"`);
  }

  private nested<T>(parse: () => T): T {
    if (++this.nesting > MAX_NESTING) throw new ExpressionError("The expression is nested too deeply;");
    const result = parse();
    this.nesting--;
    return result;
  }

  list<T>(separator: string, parse: () => T): T[] {
    const elements = [parse()];
    while (this.accept(separator)) elements.push(parse());
    return elements;
  }

  private group(parse: () => Syntax): Syntax {
    const inner = this.nested(parse);
    this.expect(")");
    if (this.parenthesized.has(inner)) this.fault ??= "The expression has redundant parentheses;";
    this.parenthesized.add(inner);
    return inner;
  }

  private name(): string {
    if (this.next.type === "alias") return this.expect("alias");
    const name = this.expect("name");
    if (RESERVED_WORDS.has(name.toUpperCase())) {
      this.fault ??= `Attribute name is a reserved keyword; reserved keyword: ${name}`;
    }
    return name;
  }

  path(): Path {
    const path: [string, ...(string | number)[]] = [this.name()];
    for (;;) {
      if (this.accept(".")) path.push(this.name());
      else if (this.accept("[")) {
        const digits = this.expect("digits");
        if (Number(digits) >= 2 ** 32)
          this.fault ??= `List index is not within the allowable range; index: [${digits}]`;
        path.push(Number(digits));
        this.expect("]");
      } else return path;
    }
  }

  private operand(): Syntax {
    if (this.accept("(")) return this.group(() => this.operand());
    if (this.next.type === "value") return this.placeholder();
    if (this.next.type !== "name" || this.tokens[this.position + 1]?.type !== "(") {
      return { kind: "path", path: this.path() };
    }
    return { kind: "call", name: this.expect("name"), args: this.operands() };
  }

  private placeholder(): Syntax {
    return { kind: "placeholder", name: this.expect("value") };
  }

  private operands(): Syntax[] {
    this.expect("(");
    const args = this.nested(() => this.list(",", () => this.operand()));
    this.expect(")");
    return args;
  }

  /** With `inGroup`, a lone operand is accepted too, since `(a) = :b` opens just as `(a = :b)` does. */
  condition(inGroup = false): Syntax {
    const start = this.position;
    const alternatives: Syntax[] = [];
    do {
      const parts: Syntax[] = [];
      do parts.push(this.negation(inGroup && this.position === start));
      while (this.accept("AND"));
      alternatives.push(join("AND", parts));
    } while (this.accept("OR"));
    return join("OR", alternatives);
  }

  private negation(mayBeOperand: boolean): Syntax {
    if (this.accept("NOT")) return { kind: "operator", name: "NOT", args: [this.nested(() => this.negation(false))] };
    const left = this.accept("(") ? this.group(() => this.condition(true)) : this.operand();
    if (left.kind === "operator") return left;
    const name = this.next.type;
    if (COMPARATORS.has(name) && this.accept(name)) return { kind: "operator", name, args: [left, this.operand()] };
    if (this.accept("IN")) return { kind: "operator", name, args: [left, ...this.operands()] };
    if (this.accept("BETWEEN")) {
      const low = this.operand();
      this.expect("AND");
      return { kind: "operator", name, args: [left, low, this.operand()] };
    }
    if (left.kind === "call" || (mayBeOperand && name === ")")) return left;
    throw this.syntaxError();
  }

  update(): ActionSyntax[] {
    const actions: ActionSyntax[] = [];
    do {
      const clause = this.next.type;
      if (!CLAUSES.has(clause)) throw this.syntaxError();
      this.position++;
      if (actions.some((action) => action.clause === clause)) {
        this.fault ??= `The "${clause}" section can only be used once in an update expression;`;
      }
      actions.push(...this.list(",", () => this.action(clause)));
    } while (this.next.type !== "end");
    return actions;
  }

  private action(clause: string): ActionSyntax {
    const path = this.path();
    if (clause === "REMOVE") return { clause, path };
    if (clause !== "SET") return { clause, path, operand: this.placeholder() };
    this.expect("=");
    return { clause, path, operand: this.sum() };
  }

  private sum(): Syntax {
    const left = this.accept("(") ? this.group(() => this.sum()) : this.operand();
    const name = this.next.type;
    if (left.kind === "operator" || !(this.accept("+") || this.accept("-"))) return left;
    return { kind: "operator", name, args: [left, this.operand()] };
  }
}

function join(name: string, args: Syntax[]): Syntax {
  return args.length === 1 ? (args[0] as Syntax) : { kind: "operator", name, args };
}

function cachedParser<T>(parse: (parser: Parser) => T): (source: string) => T {
  return memoize(1024, (source) => {
    const parser = new Parser(source);
    return parser.finish(parse(parser));
  });
}

/** Parses a condition, filter or key condition expression. */
export const parseCondition = cachedParser((parser): Syntax => parser.condition());

/** Parses an update expression. */
export const parseUpdate = cachedParser((parser): readonly ActionSyntax[] => parser.update());

/** Parses a projection expression. */
export const parseProjection = cachedParser((parser): readonly Path[] => parser.list(",", () => parser.path()));
