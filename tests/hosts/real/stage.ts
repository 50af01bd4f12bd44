/** A real host in a scratch HOME, with an empty environment and the scripted model. */
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { ROOT } from "../../../scripts/shell.ts";
import { encode, findProgram, Sandbox, THINK } from "../../support/sandbox.ts";
import { serveModel } from "./model.ts";

const others = Deno.networkInterfaces().filter(({ name }) => name !== "lo");
assert.deepEqual(others, [], "run these with `deno task hosts`, which cuts off the network");

export const installed = (...parts) => join(Deno.env.get("THINK_HOSTS"), "node_modules", ...parts);
export const PLATFORM = `linux-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;

export class Stage extends Sandbox {
  model = serveModel();

  constructor() {
    super();
    const bin = join(this.home, ".local", "bin");
    Deno.mkdirSync(bin, { recursive: true });
    Deno.symlinkSync(THINK[0], join(bin, "think"));
    Deno.symlinkSync(findProgram("node"), join(bin, "node"));
    // Some hosts run login shells.
    this.write(join(this.home, ".profile"), `PATH="${bin}:$PATH"\n`);
    const TMPDIR = dirname(this.write(join(this.root, "tmp", "kept"), ""));
    this.env = {
      HOME: this.home,
      PATH: `${bin}:/usr/bin:/bin`,
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      TMPDIR,
    };
    new Deno.Command("git", {
      args: ["init", "-q"],
      cwd: this.project,
      clearEnv: true,
      env: this.env,
    }).outputSync();
  }

  writeJson(path, value) {
    this.write(join(this.home, path), JSON.stringify(value));
  }

  /** A program that is not ours, whose stack traces are its own business. */
  async foreign(program, args, { input, ...options } = {}) {
    const child = this.spawn(args, { program: [program], stdin: input && "piped", ...options });
    if (input) await ReadableStream.from([encode(input)]).pipeTo(child.stdin);
    const timer = setTimeout(() => child.kill("SIGKILL"), 240_000);
    const { code, stdout, stderr } = await child.output();
    clearTimeout(timer);
    const output = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
    assert.equal(code, 0, output.slice(-3000));
    return output;
  }

  /** One headless run. `turns` are the texts of its requests; `recovered` those since its last summary. */
  async play(script, program, args, options) {
    const { model } = this;
    model.script = [...script];
    model.requests = [];
    const output = await this.foreign(program, args, options);
    assert.deepEqual(model.script, [], `the host stopped early:\n${output.slice(-2000)}`);
    const turnsIn = (requests) =>
      requests.filter(({ purpose }) => purpose === "turn").map(({ text }) => text);
    const summarized = model.requests.findLastIndex(({ purpose }) => purpose === "summary");
    const compactions =
      model.requests.filter(({ purpose }, index) =>
        purpose === "summary" && model.requests[index + 1]?.purpose !== "summary"
      ).length;
    return {
      output,
      compactions,
      turns: turnsIn(model.requests),
      recovered: turnsIn(model.requests.slice(summarized + 1)),
    };
  }

  /** The plugin's files in a repository of their own. The hosts refuse `file:`, so git is given an alias. */
  async repositoryUrl() {
    const folder = join(this.root, "think.git");
    const script =
      `mkdir "$1" && cp -r .claude-plugin skill "$1" && cd "$1" && git init -q && git add . &&
      git -c user.name=trial -c user.email=trial@example.com commit -qm plugin`;
    await this.foreign("sh", ["-c", script, "sh", folder], { cwd: ROOT });
    const url = "https://git.invalid/think.git";
    this.write(join(this.home, ".gitconfig"), `[url "file://${folder}"]\n\tinsteadOf = ${url}\n`);
    return url;
  }

  /** The texts of each chain's steps, by its goal. */
  async recorded() {
    const chains = await this.json("list", "--json");
    const shown = await Promise.all(
      chains.map(({ chain }) => this.json("show", "--json", "--chain", chain)),
    );
    return Object.fromEntries(
      shown.map(({ goal, steps }) => [goal, steps.map(({ text }) => text)]),
    );
  }
}

export function trial(name, body) {
  Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
    using stage = new Stage();
    try {
      await body(stage);
    } finally {
      await stage.model.close();
    }
  });
}

export const countOf = (text, pattern) => text.match(new RegExp(pattern, "g"))?.length ?? 0;
export const briefsIn = (text) => countOf(text, /Reasoning record \w+: /);
