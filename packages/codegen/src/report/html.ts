// Users' text enters the page only through `html`, which escapes all that is not already markup.
import { escapeCode } from "../text.js";

/** Markup that is safe to put in the page. */
export class Html {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Html | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === undefined) return "";
  // Control characters and bidirectional overrides would hide, or reorder, the text around them.
  return String(content)
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, escapeCode)
    .replace(/[&<>"']/g, (it) => `&#${it.charCodeAt(0)};`);
}

export function html(literals: TemplateStringsArray, ...values: readonly Content[]): Html {
  return new Html(literals.map((literal, at) => literal.replace(/\n\s*/g, "\n") + render(values[at])).join(""));
}
