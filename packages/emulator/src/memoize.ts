/** Memoizes a pure function of a string. When full it starts again, which costs less than tracking use. */
export function memoize<T>(capacity: number, compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      if (results.size >= capacity) results.clear();
      results.set(key, result);
    }
    return result;
  };
}
