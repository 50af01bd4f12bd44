/** The real process: the only code that reads its environment, clock and standard streams. */
import { ThinkError } from "../base/error.ts";
import type { Output, Process } from "./context.ts";
import { pause } from "./deadline.ts";
import { PERMISSIONS } from "./permissions.ts";

function output(stream: typeof Deno.stdout, onFailure: (error: unknown) => void): Output {
  const self: Output = {
    isTerminal: () => stream.isTerminal(),
    write(text: string): void {
      const bytes = new TextEncoder().encode(text);
      for (let written = 0; written < bytes.length && !self.isClosed;) {
        try {
          written += stream.writeSync(bytes.subarray(written));
        } catch (error) {
          if (error instanceof Deno.errors.WouldBlock) pause(2);
          // The reader has what it wanted, as in `think setup claude | head -1`, but the work must finish.
          else if (error instanceof Deno.errors.BrokenPipe) self.isClosed = true;
          else return onFailure(error);
        }
      }
    },
  };
  return self;
}

function stdoutFailed(error: unknown): never {
  throw new ThinkError(
    `cannot write to stdout: ${error instanceof Error ? error.message : error}`,
    { do: "readStored" },
  );
}

function orElse<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function launcher(): string[] {
  // Deno 1 lacks `standalone`, and only ever runs this code compiled.
  if (Deno.build.standalone !== false) return [Deno.execPath()];
  // The script that starts an uncompiled install names itself, and keeps its path through upgrades.
  const named = Deno.env.get("THINK_LAUNCHER");
  if (named) return [named];
  const script = Deno.realPathSync(new URL(Deno.mainModule));
  const config = script.endsWith(".js") ? ["--no-config"] : [];
  return [Deno.execPath(), "run", ...config, "--no-prompt", ...PERMISSIONS, script];
}

export function realProcess(): Process {
  return {
    env: (name) => orElse(() => Deno.env.get(name) || undefined, undefined),
    cwd: () => orElse(() => Deno.cwd(), undefined),
    now: () => new Date(),
    parentProcess: () => Deno.ppid,
    stdin: Deno.stdin,
    stdout: output(Deno.stdout, stdoutFailed),
    stderr: output(Deno.stderr, () => {}),
    columns: () => orElse(() => Deno.consoleSize().columns, 0) || 80,
    launcher,
    runtime: `deno ${Deno.version.deno}`,
  };
}
