const filter = new RegExp(process.argv[2] ?? "", "i");

/** Whether the command line's filter, a regular expression, matches a row's name. */
export function isWanted(name: string): boolean {
  return filter.test(name);
}

export function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

/** Starts a Markdown table, under a heading and a line on its method. */
export function table(title: string, method: string, columns: readonly string[]): void {
  console.log(`\n### ${title}\n\n${method}\n`);
  row(...columns);
  console.log(`|${"-|".repeat(columns.length)}`);
}

const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function duration(microseconds: number): string {
  if (microseconds < 1000) return `${digits.format(microseconds)} µs`;
  return microseconds < 1e6 ? `${digits.format(microseconds / 1000)} ms` : `${digits.format(microseconds / 1e6)} s`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return `${digits.format(bytes)} B`;
  return bytes < 1e6 ? `${digits.format(bytes / 1000)} KB` : `${digits.format(bytes / 1e6)} MB`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;
}

function verdict(ratio: number, isMet: boolean): string {
  return `${times(ratio)} ${isMet ? "met" : "**missed**"}`;
}

export function atLeast(ratio: number, target: number): string {
  return verdict(ratio, ratio >= target);
}

export function atMost(ratio: number, target: number): string {
  return verdict(ratio, ratio <= target);
}
