import { atLine, DataFileError, MAX_RECORD_LENGTH } from "./text-file.js";

const [NEWLINE, QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [...'\n"\\,[]{}'].map((each) =>
  each.charCodeAt(0),
);
const BEFORE_ITEMS = /"Items"\s*:\s*$/;
const FORMATS = "It must hold DynamoDB JSON: the lines of an export, or the output of aws dynamodb scan --output json";

/**
 * Cuts a stream of JSON into records, each with the line on which it begins. A record is an object at the top level,
 * in a list at the top level, or in the `Items` of a reply. So a reply need not fit in memory, or in one string.
 */
export class RecordSplitter {
  private line = 1;
  private inString = false;
  private escaped = false;
  /** The brackets that are open in the current record. */
  private depth = 0;
  /** What earlier pieces held of the current record. */
  private held = "";
  private firstLine = 1;
  /** The list being read, with the text of the reply around it, if there is one. */
  private list: { readonly reply: string | undefined; readonly line: number } | undefined;
  /** Whether the current record is only what is left of a reply without its items. */
  private isReply = false;

  constructor(
    private readonly file: string,
    private readonly onRecord: (record: Record<string, unknown>) => void,
  ) {}

  write(text: string): void {
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === NEWLINE) {
        if (this.inString) throw this.error(this.line, "this is not valid JSON: a string has no closing quote");
        this.line++;
      } else if (this.inString) {
        this.inString = this.escaped || code !== QUOTE;
        this.escaped = !this.escaped && code === BACKSLASH;
      } else if (this.depth === 0) {
        start = at;
        if (code > 32) this.readBetween(code);
      } else if (code === QUOTE) this.inString = true;
      else if (code === OPEN_LIST && this.depth === 1 && !this.list) this.openList(this.held + text.slice(start, at));
      else if (code === OPEN_MAP || code === OPEN_LIST) this.depth++;
      else if ((code === CLOSE_MAP || code === CLOSE_LIST) && --this.depth === 0) {
        this.finish(this.held + text.slice(start, at + 1));
      }
    }
    this.held = this.depth > 0 ? this.held + text.slice(start) : "";
    if (this.held.length > MAX_RECORD_LENGTH)
      throw this.error(this.firstLine, "this record is too long, or not closed");
  }

  end(): void {
    if (this.depth > 0) throw this.error(this.firstLine, "this record is not closed. Is the file cut short?");
    if (this.list) throw this.error(this.list.line, "this list is not closed. Is the file cut short?");
  }

  private readBetween(code: number): void {
    const { list } = this;
    const character = String.fromCharCode(code);
    if (code === OPEN_MAP) this.begin("", false);
    else if (code === OPEN_LIST && !list) this.list = { reply: undefined, line: this.line };
    else if (code === CLOSE_LIST && list) {
      this.list = undefined;
      if (list.reply !== undefined) this.begin(`${list.reply}[`, true);
    } else if (code !== COMMA && character.trim() !== "") {
      throw this.error(this.line, `a record must begin with "{", but this has "${character}". ${FORMATS}`);
    }
  }

  private begin(held: string, isReply: boolean): void {
    this.depth = 1;
    this.held = held;
    this.isReply = isReply;
    this.firstLine = this.line;
  }

  private openList(before: string): void {
    const isItems = BEFORE_ITEMS.test(before.slice(-100));
    this.depth = isItems ? 0 : 2;
    if (isItems) this.list = { reply: before, line: this.line };
  }

  private finish(text: string): void {
    atLine(this.file, this.firstLine, () => {
      const record = JSON.parse(text);
      if (!this.isReply) this.onRecord(record);
    });
  }

  private error(line: number, problem: string): DataFileError {
    return new DataFileError(this.file, line, problem);
  }
}
