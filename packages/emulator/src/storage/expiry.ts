import { END, orderedText } from "../values/ordered-text.js";
import { type Doc, isNumeric } from "../values/value.js";
import { newTree, type Tree } from "./tree.js";

const FIVE_YEARS_MS = 5 * 365.25 * 86_400_000;

// AWS never deletes an item the moment it is written, even one that has already expired.
const GRACE_MS = 1000;

/** When each item with a time to live is to be deleted. */
export class ExpirySchedule {
  constructor(
    readonly attribute: string,
    private readonly delayMs: number,
    private readonly byTime: Tree<{ readonly key: string; readonly dueAt: number }> = newTree(),
    private readonly slotByKey: Tree<string> = newTree(),
  ) {}

  /** Notes that the item at `key` is now `item`. */
  track(key: string, item: Doc | undefined, now: number): void {
    const previous = this.slotByKey.get(key);
    if (previous !== undefined) {
      this.byTime.delete(previous);
      this.slotByKey.delete(key);
    }
    const seconds = item?.get(this.attribute);
    if (!isNumeric(seconds)) return;
    const expiresAt = Math.ceil(Number(String(seconds)) * 1000);
    if (expiresAt < now - FIVE_YEARS_MS || expiresAt > Number.MAX_SAFE_INTEGER) return;
    const dueAt = Math.ceil((expiresAt > now ? expiresAt : now + GRACE_MS) + this.delayMs);
    const slot = orderedText(dueAt) + END + key;
    this.byTime.set(slot, { key, dueAt });
    this.slotByKey.set(key, slot);
  }

  /** The earliest deletion, if it is due. It stays first until its item is tracked again. */
  due(now: number): { readonly key: string; readonly dueAt: number } | undefined {
    const slot = this.byTime.minKey();
    const first = slot === undefined ? undefined : this.byTime.get(slot);
    return first && first.dueAt <= now ? first : undefined;
  }

  fork(): ExpirySchedule {
    return new ExpirySchedule(this.attribute, this.delayMs, this.byTime.clone(), this.slotByKey.clone());
  }
}
