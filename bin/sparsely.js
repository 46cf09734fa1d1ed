#!/usr/bin/env node
// Committed, so that a package manager can link the command before the build has run.
import "../dist/cli.mjs";
