/** A scratch HOME and project, and the two ways to run something in them: once, or as a server. */
import { splitLines } from "../lib/platform/lines.ts";
import { join } from "../lib/platform/path.ts";
import { BUNDLE, MAIN_CHUNK } from "../scripts/bundle.ts";
import { compileLocal, EXECUTABLE } from "../scripts/compile.ts";
import { copyRuntime } from "../scripts/runtime_copy.ts";

export interface Outcome {
  ms: number;
  ok: boolean;
  stdout: string;
}

export interface Server {
  request(method: string, params: object): Promise<Outcome>;
  peakMegabytes(): number;
  close(): Promise<void>;
}

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export const THINK = Deno.env.get("THINK_BIN") || EXECUTABLE;

export class Workbench {
  readonly root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "think-bench-" }));
  readonly project = join(this.root, "project");

  constructor() {
    Deno.mkdirSync(join(this.project, ".git"), { recursive: true });
  }

  /** `session` picks the current chain, so each size of chain has a session of its own. */
  #options(args: string[], session: string): Deno.CommandOptions {
    const passed = ["PATH", "NODE_EXTRA_CA_CERTS", "npm_config_registry"].flatMap((name) => {
      const value = Deno.env.get(name);
      return value ? [[name, value]] : [];
    });
    const env = { ...Object.fromEntries(passed), HOME: this.root, THINK_SESSION: session };
    return { args, cwd: this.project, clearEnv: true, env, stdout: "piped", stderr: "null" };
  }

  async run(
    [program = "", ...args]: string[],
    session = "bench",
    input?: string,
  ): Promise<Outcome> {
    const command = new Deno.Command(program, {
      ...this.#options(args, session),
      stdin: input ? "piped" : "null",
    });
    const start = performance.now();
    const child = command.spawn();
    if (input) await ReadableStream.from([encoder.encode(input)]).pipeTo(child.stdin);
    const { success, stdout } = await child.output();
    return { ms: performance.now() - start, ok: success, stdout: decoder.decode(stdout) };
  }

  async think(session: string, ...args: string[]): Promise<string> {
    const { ok, stdout } = await this.run([THINK, ...args], session);
    if (!ok) throw new Error(`think ${args.join(" ")} failed`);
    return stdout;
  }

  /** What the hook says to a payload with these fields. */
  hook(session: string, fields: object): Promise<Outcome> {
    return this.run([THINK, "hook"], session, this.payload(session, fields));
  }

  payload(session: string, fields: object): string {
    const compaction = { hook_event_name: "SessionStart", source: "compact" };
    return JSON.stringify({ session_id: session, cwd: this.project, ...compaction, ...fields });
  }

  /** A program that is compiled in the same way as think. */
  async program(name: string, source: string): Promise<string> {
    const path = join(this.root, name);
    Deno.writeTextFileSync(`${path}.js`, source);
    await compileLocal(`${path}.js`, path);
    return path;
  }

  emptyProgram(): Promise<string> {
    return this.program("empty", 'console.log("{}");\n');
  }

  /** `think` and an empty program, both as the npm package leaves them for hooks: on the current runtime, not compiled. */
  uncompiled(): { think: string; empty: string } {
    const source = join(this.root, "empty-bundle");
    Deno.mkdirSync(source);
    Deno.writeTextFileSync(join(source, MAIN_CHUNK), 'console.log("{}");\n');
    const install = (bundle: string, name: string): string =>
      copyRuntime(Deno.execPath(), bundle, join(this.root, name));
    return { think: install(BUNDLE, "uncompiled"), empty: install(source, "uncompiled-empty") };
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.root, { recursive: true });
  }

  /** Peak resident memory, by GNU time. */
  async peakMegabytes(command: string[], session?: string, input?: string): Promise<number> {
    const report = join(this.root, "time.txt");
    const { ok } = await this.run(
      ["/usr/bin/time", "-f", "%M", "-o", report, ...command],
      session,
      input,
    );
    return ok ? Number(Deno.readTextFileSync(report)) / 1024 : NaN;
  }

  /** A bare JSON-RPC client, so that what is timed is the server. */
  async serve([program = "", ...args]: string[], session = "server"): Promise<Server> {
    const child = new Deno.Command(program, { ...this.#options(args, session), stdin: "piped" })
      .spawn();
    const writer = child.stdin.getWriter();
    const lines = splitLines(child.stdout, () => Infinity);
    const send = (message: object): Promise<void> =>
      writer.write(encoder.encode(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n"));
    let id = 0;
    const request = async (method: string, params: object): Promise<Outcome> => {
      const start = performance.now();
      await send({ id: ++id, method, params });
      const { value } = await lines.next();
      const ms = performance.now() - start;
      const { result } = JSON.parse(value instanceof Uint8Array ? decoder.decode(value) : "{}");
      return {
        ms,
        ok: result !== undefined && !result.isError,
        stdout: result?.content?.[0].text ?? JSON.stringify(result),
      };
    };
    await request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "bench", version: "1" },
    });
    await send({ method: "notifications/initialized" });
    return {
      request,
      peakMegabytes: () => peakOfTree(child.pid),
      async close(): Promise<void> {
        await writer.close();
        await child.status;
        await lines.return(undefined);
      },
    };
  }
}

/** Peak resident memory of a process and its descendants: `npx` keeps a second Node running. */
function peakOfTree(pid: number | string): number {
  const own = Number(/VmHWM:\s+(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1]) /
    1024;
  const children = Deno.readTextFileSync(`/proc/${pid}/task/${pid}/children`).split(" ").filter(
    Boolean,
  );
  return children.reduce((sum, child) => sum + peakOfTree(child), own);
}
