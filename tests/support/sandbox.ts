/** A scratch HOME, state folder and project, and `think` run inside them. */
import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { run } from "../../lib/cli/run.ts";
import { PERMISSIONS } from "../../lib/platform/permissions.ts";
import { MAIN_BUNDLE } from "../../scripts/bundle.ts";
import { DIST, ROOT } from "../../scripts/shell.ts";

const named = Deno.env.get("THINK_BIN");
export const BINARY = named && exists(`${named}.exe`) ? `${named}.exe` : named;
/** The bundle, on the current runtime and with the executable's permissions. */
export const BUNDLE = [
  Deno.execPath(),
  "run",
  "--no-config",
  "--no-prompt",
  ...PERMISSIONS,
  MAIN_BUNDLE,
];
export const THINK = BINARY ? [Deno.realPathSync(BINARY)] : BUNDLE;
export const POSIX = Deno.build.os !== "windows";
export const WINE = Deno.env.has("THINK_WINE");
export const LINUX = Deno.build.os === "linux";

export const fixture = (name) => join(ROOT, "tests", "fixtures", name);
export const decode = (bytes) => new TextDecoder().decode(bytes);
export const encode = (text) => typeof text === "string" ? new TextEncoder().encode(text) : text;
export const jsonLines = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
export const sample = (name) => jsonLines(Deno.readTextFileSync(fixture(`samples/${name}`)));
export const range = (count, from = 1) => Array.from({ length: count }, (_, index) => index + from);
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

export function findProgram(...names) {
  const paths = (Deno.env.get("PATH") ?? "").split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name))
  );
  return paths.find(exists);
}

export function exists(path) {
  try {
    return Boolean(Deno.lstatSync(path));
  } catch {
    return false;
  }
}

/** Every file under a folder, by relative path. */
export function filesUnder(folder, prefix = "", files = {}) {
  for (const { name, isDirectory, isFile } of exists(folder) ? Deno.readDirSync(folder) : []) {
    if (isDirectory) filesUnder(join(folder, name), `${prefix}${name}/`, files);
    else {files[prefix + name] = isFile
        ? decode(Deno.readFileSync(join(folder, name)))
        : "(not a file)";}
  }
  return files;
}

export function assertNoTrace({ stderr }) {
  assert.doesNotMatch(stderr, /^\s+at .*:\d+|Uncaught|panicked|unexpected failure/m);
}

export class Sandbox {
  root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "think-test-" }));
  home = join(this.root, "home");
  state = join(this.home, ".local", "state", "think");
  project = join(this.root, "project");
  /** The whole environment: no variable of an agent host gets in. */
  env = {
    HOME: this.home,
    USERPROFILE: this.home,
    LOCALAPPDATA: join(this.home, ".local", "state"),
    PATH: Deno.env.get("PATH"),
    DENO_DIR: join(DIST, ".test-cache"),
    DENO_NO_UPDATE_CHECK: "1",
    ...POSIX ? {} : { SystemRoot: Deno.env.get("SystemRoot") },
  };
  /** The clock of `here`. */
  now = () => new Date();

  constructor() {
    Deno.mkdirSync(this.home);
    Deno.mkdirSync(join(this.project, ".git"), { recursive: true });
  }

  path(...parts) {
    return join(this.project, ...parts);
  }

  write(path, content) {
    const target = path.startsWith(this.root) ? join(path) : this.path(path);
    Deno.mkdirSync(dirname(target), { recursive: true });
    Deno.writeFileSync(target, encode(content));
    return target;
  }

  envWith(extra = {}) {
    return Object.fromEntries(
      Object.entries({ ...this.env, ...extra }).filter(([, value]) => value !== undefined),
    );
  }

  spawn(args, { env, cwd = this.project, stdin = "null", program = THINK } = {}) {
    const [command, ...rest] = [...program, ...args];
    return new Deno.Command(command, {
      args: rest,
      cwd,
      clearEnv: true,
      env: this.envWith(env),
      stdin,
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  }

  /** Runs the real command. One that hangs is killed, and fails. */
  async run(args, { input, ...options } = {}) {
    const child = this.spawn(args, {
      ...options,
      stdin: input === undefined ? options.stdin : "piped",
    });
    let hung = false;
    const timer = setTimeout(() => (hung = true) && child.kill("SIGKILL"), 120_000);
    const output = child.output();
    if (input !== undefined) {
      await ReadableStream.from([encode(input)]).pipeTo(child.stdin).catch(() => {});
    }
    const { code, stdout, stderr } = await output;
    clearTimeout(timer);
    if (options.stdin === "piped") await child.stdin.close().catch(() => {});
    const result = { code, stdout: decode(stdout), stderr: decode(stderr) };
    assert.ok(!hung, `hung: ${args}`);
    assertNoTrace(result);
    return result;
  }

  /** Runs the same code in this process: for bulk work, and for a clock that the test sets. */
  async here(args, { input = "", env, cwd = this.project } = {}) {
    const result = { stdout: "", stderr: "" };
    const variables = this.envWith(env);
    let unread = encode(input);
    const stream = (name) => ({ isTerminal: () => false, write: (text) => result[name] += text });
    result.code = await run(args, {
      env: (name) => variables[name] || undefined,
      cwd: () => cwd ?? undefined,
      now: () => this.now(),
      stdin: {
        isTerminal: () => false,
        read(buffer) {
          const part = unread.subarray(0, buffer.length);
          buffer.set(part);
          unread = unread.subarray(part.length);
          return Promise.resolve(part.length || null);
        },
      },
      stdout: stream("stdout"),
      stderr: stream("stderr"),
      columns: () => 80,
      launcher: () => THINK,
      runtime: "test",
    });
    assertNoTrace(result);
    return result;
  }

  /** Stdout of a command that must succeed. A last argument that is an object holds options. */
  async text(...args) {
    const { inProcess, ...options } = typeof args.at(-1) === "object" ? args.pop() : {};
    const { code, stdout, stderr } =
      await (inProcess
        ? this.here(args.map(String), options)
        : this.run(args.map(String), options));
    assert.equal(code, 0, `think ${args.join(" ").slice(0, 200)}\n${stderr}`);
    return stdout;
  }

  async json(...args) {
    return JSON.parse(await this.text(...args));
  }

  /** As `json`, in process. */
  quick(...args) {
    const options = typeof args.at(-1) === "object" ? args.pop() : {};
    return this.json(...args, { ...options, inProcess: true });
  }

  /** Asserts a cause, a hint, the exit code, an empty stdout, and that no file changed. */
  async refuses(args, code, cause, options) {
    const before = filesUnder(this.root);
    const result = await this.run(args, options);
    assert.match(result.stderr, /^think: .+\nhint: .+\n$/, `think ${args}`);
    assert.match(result.stderr, cause);
    assert.deepEqual(
      { code: result.code, stdout: result.stdout },
      { code, stdout: "" },
      result.stderr,
    );
    assert.deepEqual(filesUnder(this.root), before);
    return result;
  }

  /** A `think` that a shell can run, in `folder`. */
  install(folder = join(this.root, "bin")) {
    const path = join(folder, "think");
    if (exists(path)) return path;
    this.write(path, `#!/bin/sh\nexec ${THINK.map(quoted).join(" ")} "$@"\n`);
    Deno.chmodSync(path, 0o755);
    return path;
  }

  /** Runs a script with `think` on the PATH. */
  sh(script, { shell = "sh", ...options } = {}) {
    const PATH = dirname(this.install()) + delimiter + this.env.PATH;
    return this.run(["-c", script], {
      ...options,
      program: [shell],
      env: { PATH, ...options.env },
    });
  }

  /** The checkout sample's first `steps` steps, through the commands that its script has. */
  async checkout(steps = 15) {
    const script = Deno.readTextFileSync(fixture("samples/checkout.sh"));
    await this.quick("new", /think new "(.*)"/.exec(script)[1], "--total", 10);
    for (
      const [, flags, text] of [...script.matchAll(/^think add(.*) <<'EOF'\n(.*)\nEOF$/gm)].slice(
        0,
        steps,
      )
    ) {
      await this.quick("add", text, ...flags.split(" ").filter(Boolean));
    }
  }

  async logPath(options) {
    return (await this.quick("list", "--json", options ?? {})).find(({ current }) => current).path;
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.root, { recursive: true });
  }
}

/** A test with a sandbox of its own. `needs` names what must be true for it to run here. */
export function scenario(name, body, needs = {}) {
  const lacking = Object.keys(needs).filter((need) => !needs[need]);
  // No package can give a container the right to mount, and the others have passes of their own.
  if (Deno.env.get("THINK_REQUIRE_TOOLS")) {
    assert.deepEqual(
      lacking.filter((need) =>
        !["a private mount", "the executable", "Windows", "Wine"].includes(need)
      ),
      [],
      name,
    );
  }
  Deno.test({
    // The mark lets `deno task test:executable` pass over the tests that start no program.
    name: `$ ${name}${lacking.length > 0 ? ` (SKIPPED: needs ${lacking.join(", ")})` : ""}`,
    ignore: lacking.length > 0,
    async fn() {
      using box = new Sandbox();
      await body(box);
    },
  });
}
