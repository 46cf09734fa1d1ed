/** A full cache is kept for this many misses for each of its places. */
const PATIENCE = 8;

/**
 * Memoizes a pure function of a string. When full it takes nothing new for a while, and then starts again. That costs
 * less than tracking use, and does not thrash where there are more keys than places.
 */
export function memoize<T>(capacity: number, compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  let misses = 0;
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      if (++misses % (capacity * PATIENCE) === 0) results.clear();
      if (results.size < capacity) results.set(key, result);
    }
    return result;
  };
}
