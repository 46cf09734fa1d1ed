// Runs every example on the emulator.
import { existsSync, readdirSync } from "node:fs";

for (const name of readdirSync(import.meta.dirname).sort()) {
  const main = new URL(`./${name}/main.ts`, import.meta.url);
  if (!existsSync(main)) continue;
  console.log(`\n== ${name}\n`);
  await import(main.href);
}
