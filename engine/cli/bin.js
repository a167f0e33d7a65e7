#!/usr/bin/env node
// By name, so that the command and the game get the same copy of the engine: the source on Bun, the build elsewhere.
import { main } from "glyphcade/cli";

await main(process.argv.slice(2));
