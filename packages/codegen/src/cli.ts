#!/usr/bin/env node
import { runCli } from "./commands/program.js";

await runCli(process.argv.slice(2));
// A schema can import code that leaves a timer or a connection open, which would keep the process alive.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit();
