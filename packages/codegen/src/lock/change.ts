import { printable } from "../text.js";

/** A difference between the lock file and the schema that matters to stored items. */
export interface LayoutChange {
  /** The entity or table. This is the name that `accept` takes. */
  readonly subject: string;
  /** Whether stored items would be unreadable, out of reach or wrongly indexed. Such a change must be accepted. */
  readonly strands: boolean;
  /** What changed, and what that does to stored items. */
  readonly message: string;
  /** What to do about it. */
  readonly advice: string;
}

/** A change, before its subject is known. */
export type Difference = Omit<LayoutChange, "subject">;

export function stranding(message: string, advice: string): Difference {
  return { strands: true, message, advice };
}

export function note(message: string, advice: string): Difference {
  return { strands: false, message, advice };
}

/** A user's name or template, in a message. */
export function quoted(text: string | undefined): string {
  return text === undefined ? "none" : JSON.stringify(text);
}

/** Two lines for a terminal. */
export function describeChange({ subject, message, advice }: LayoutChange): string {
  return [`${subject}: ${message}`, advice].map(printable).join("\n    ");
}

function acceptFlag(subject: string): string {
  const word = /^[\w.-]+$/.test(subject) ? subject : `'${subject.replaceAll("'", "'\\''")}'`;
  return printable(`--accept ${word}`);
}

/** What `generate` throws for changes that would strand stored items. It has written nothing. */
export class StrandingError extends Error {
  override name = "StrandingError";
  /** The changes that were not accepted. */
  readonly changes: readonly LayoutChange[];

  constructor(lock: string, changes: readonly LayoutChange[]) {
    const flags = [...new Set(changes.map(({ subject }) => acceptFlag(subject)))];
    const count = changes.length === 1 ? "1 change" : `${changes.length} changes`;
    super(
      [
        `${lock} is out of date, and ${count} would strand stored items. Nothing was written.`,
        ...changes.map((change) => `  ${describeChange(change)}`),
        "If no such items are stored, or you will migrate them, run sparsely generate with " +
          `${flags.length > 8 ? "--accept <name> for each, or --accept-all" : flags.join(" ")}.`,
      ].join("\n\n"),
    );
    this.changes = changes;
  }
}
