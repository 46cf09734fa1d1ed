// Breaks long lines where a formatter would. It knows only the syntax that the emitters write.

const LINE_WIDTH = 120;

const STRING = /"(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`/gs;

/** The line with all that is inside quotes or brackets blanked, so that a pattern finds only the outer level. */
export function outline(line: string): string {
  const characters = line.replace(STRING, (text) => "x".repeat(text.length)).split("");
  const opened: number[] = [];
  for (const [at, character] of characters.entries()) {
    if ("<([{".includes(character)) opened.push(at);
    else if (">)]}".includes(character) && opened.length) characters.fill("\0", (opened.pop() as number) + 1, at);
  }
  return characters.join("");
}

/** Splits at each outer space that `space` matches. */
export function splitAt(text: string, space: RegExp): string[] {
  let start = 0;
  return outline(text)
    .split(space)
    .map(({ length }) => {
      start += length + 1;
      return text.slice(start - length - 1, start - 1);
    });
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Puts what is between two brackets on lines of its own. */
function breakBrackets(text: string, { index, 0: { length } }: RegExpExecArray, end: string = ""): string[] {
  const inside = text.slice(index + 1, index + length - 1).trim() + end;
  return [text.slice(0, index + 1), ...indented(splitAt(inside, /(?<=[,;]) /)), text.slice(index + length - 1)];
}

/** Breaks a line once, at its loosest joints. */
function breakLine(text: string): string[] {
  const outer = outline(text);
  const [declaration, bases] = text.startsWith("export interface ") ? splitAt(text, / (?=extends )/) : [];
  if (declaration && bases) return [declaration, `  ${bases}`];
  const [base, ...others] = splitAt(text, /(?<=,) /);
  if (base && others.length) return [base, ...indented(others)];
  const parameters = /(?<=[\w$>])\(\0+\)(?=: )/.exec(outer);
  if (parameters) return breakBrackets(text, parameters, ",");
  const head = /^(key in|.*?(:| =))(?= )/.exec(outer)?.[0].length ?? 0;
  const members = splitAt(text.slice(head).trim(), / (?=\| )/);
  if (members.length > 1) {
    members[0] = `| ${members[0]}`;
    return head ? [text.slice(0, head), ...indented(members)] : members;
  }
  const [longest] = [...outer.matchAll(/[<([{]\0+./g)].sort((a, b) => b[0].length - a[0].length);
  return longest ? breakBrackets(text, longest) : [text];
}

/** A line of code as lines that fit, unless one name or string is itself too long. */
export function wrapCode(line: string): string[] {
  if (line.length <= LINE_WIDTH) return [line];
  const text = line.trimStart();
  const lines = breakLine(text).map((part) => line.slice(0, -text.length) + part);
  return lines.length > 1 ? lines.flatMap(wrapCode) : lines;
}

/** The text of a comment as lines that fit inside an interface. Fenced code and tables stay as they are. */
export function wrapComment(text: string): string {
  const width = LINE_WIDTH - "   * ".length;
  let fenced = false;
  const lines = text.split("\n").flatMap((line) => {
    if (/^\s*```/.test(line)) fenced = !fenced;
    if (fenced || line.length <= width || line.startsWith("|")) return line;
    const hanging = " ".repeat(/^ {0,8}(- )?/.exec(line)?.[0].length ?? 0);
    const pieces = line.match(new RegExp(`.{1,${width - hanging.length}}(?: +|$)|[^ ]+ *`, "g")) ?? [];
    return pieces.map((piece, at) => (at ? hanging : "") + piece.trimEnd());
  });
  // A leading line break makes ts-morph put the frame on lines of its own.
  const frame = lines.length === 1 && text.length > LINE_WIDTH - "  /**  */".length ? "\n" : "";
  return frame + lines.join("\n");
}
