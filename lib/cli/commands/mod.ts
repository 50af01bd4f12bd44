/** The table of commands, in the groups and order of `think --help`. A call loads only its own. */
import type { Command } from "./command.ts";

const TABLE: Record<string, Record<string, () => Promise<Command>>> = {
  "Past sessions": {
    "recall": async () => (await import("./recall.ts")).recallCommand,
    "sessions": async () => (await import("./sessions.ts")).sessions,
    "resume": async () => (await import("./resume.ts")).resume,
    "learn": async () => (await import("./learn.ts")).learn,
    "rules": async () => (await import("./rules.ts")).rules,
    "status": async () => (await import("./status.ts")).status,
  },
  "Setting up": {
    "setup": async () => (await import("./setup.ts")).setup,
    "doctor": async () => (await import("./doctor.ts")).doctor,
    "init": async () => (await import("./init.ts")).init,
    "completions": async () => (await import("./completions.ts")).completionsFor(allCommands),
    "mcp": async () => (await import("./mcp.ts")).mcp,
    "hook": async () => (await import("./hook.ts")).hook,
  },
  "Sequential: a chain of steps": {
    "new": async () => (await import("./new.ts")).newChain,
    "add": async () => (await import("./add.ts")).add,
    "show": async () => (await import("./show.ts")).show,
    "retract": async () => (await import("./retract.ts")).retract,
    "close": async () => (await import("./close.ts")).close,
    "list": async () => (await import("./list.ts")).list,
    "use": async () => (await import("./use.ts")).use,
    "search": async () => (await import("./search.ts")).search,
  },
  "Fractal: a tree of parts": {
    "fractal breakdown": async () => (await import("./fractal_write.ts")).breakdown,
    "fractal add": async () => (await import("./fractal_write.ts")).fractalAdd,
    "fractal done": async () => (await import("./fractal_write.ts")).done,
    "fractal reopen": async () => (await import("./fractal_write.ts")).reopen,
    "fractal release": async () => (await import("./fractal_write.ts")).release,
    "fractal next": async () => (await import("./fractal_read.ts")).next,
    "fractal tree": async () => (await import("./fractal_read.ts")).tree,
    "fractal summarize": async () => (await import("./fractal_read.ts")).summarize,
    "fractal analyze": async () => (await import("./fractal_read.ts")).analyze,
  },
  "Sharing and erasing": {
    "export": async () => (await import("./export.ts")).exportChain,
    "import": async () => (await import("./import.ts")).importChains,
    "redact": async () => (await import("./redact.ts")).redact,
    "forget": async () => (await import("./forget.ts")).forget,
    "rm": async () => (await import("./rm.ts")).rm,
  },
};

export const COMMAND_LOADERS = new Map(
  Object.values(TABLE).flatMap((group) => Object.entries(group)),
);

export function commandGroups(): Promise<[title: string, commands: Command[]][]> {
  return Promise.all(
    Object.entries(TABLE).map(async (
      [title, group],
    ) => [title, await Promise.all(Object.values(group).map((load) => load()))]),
  );
}

export async function allCommands(): Promise<Command[]> {
  return (await commandGroups()).flatMap(([, commands]) => commands);
}
