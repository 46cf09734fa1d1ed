// A page needs the key that the one before ended on. That key follows the items in a reply, so the next page can be on
// its way while they are parsed.
import type { Stored } from "../values/value.js";
import { Attachment } from "./attachment.js";

/** Is told a reply's LastEvaluatedKey, as it was on the wire. The items are parsed once it settles. */
export type LastKeyListener = (lastKey: Stored) => Promise<unknown> | undefined;

export const LAST_KEY_LISTENER: Attachment<LastKeyListener> = new Attachment();

/** Enough for the longest keys of a table and an index. */
export const TAIL_BYTES = 8192;

export function lastKeyIn(tail: string): Stored | undefined {
  const at = tail.lastIndexOf(',"LastEvaluatedKey":');
  try {
    return at < 0 ? undefined : JSON.parse(`{${tail.slice(at + 1)}`).LastEvaluatedKey;
  } catch {
    // It is the name of an attribute, and so the text closes more brackets than it opens.
    return undefined;
  }
}
