import { run } from "./lib/cli/run.ts";
import { realProcess } from "./lib/platform/process.ts";

// Exits outright: an abandoned wait for stdin or for a lock would keep the process alive.
Deno.exit(await run(Deno.args, realProcess()));
