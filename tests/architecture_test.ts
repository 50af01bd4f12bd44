import assert from "node:assert/strict";
import { join, posix } from "node:path";
import { COMMANDS } from "../lib/cli/commands/mod.ts";
import { HOSTS } from "../lib/hosts/plan.ts";
import { ROOT } from "../scripts/shell.ts";
import { filesUnder } from "./support/sandbox.ts";

const SOURCES = Object.entries(filesUnder(join(ROOT, "lib"))).filter(([name]) =>
  name.endsWith(".ts")
);
const layerOf = (name) => name.split("/")[0];

/** Each folder may import from those in the rows above it. */
const LAYERS = [
  ["version.ts", "base"],
  ["log", "work", "platform"],
  ["tree"],
  ["chain"],
  ["brief", "recall", "merge", "store"],
  ["render"],
  ["operations"],
  ["hosts", "import"],
  ["mcp"],
  ["cli"],
];
const PURE = ["base", "log", "tree", "chain", "work", "brief", "recall", "merge", "render"];
const rankOf = (name) => LAYERS.findIndex((row) => row.includes(layerOf(name)));

Deno.test("imports point one way", () => {
  for (const [name, source] of SOURCES) {
    assert.ok(rankOf(name) >= 0, name);
    for (const [, specifier] of source.matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)) {
      const target = posix.join(posix.dirname(name), specifier);
      assert.ok(
        layerOf(target) === layerOf(name) || rankOf(target) < rankOf(name),
        `${name} imports ${target}`,
      );
    }
  }
});

Deno.test("the core and the renderers are pure, and one module reads the process", () => {
  for (const [name, source] of SOURCES) {
    if (PURE.includes(layerOf(name))) {
      assert.doesNotMatch(source, /Deno\.|Math\.random|getRandomValues/, name);
    }
    if (name === "platform/process.ts") continue;
    assert.doesNotMatch(
      source,
      /Deno\.(env|args|cwd|exit|std(in|out|err))\b|Date\.now|new Date\(\)|console\./,
      name,
    );
    if (name !== "platform/path.ts") assert.doesNotMatch(source, /"node:/, name);
  }
});

Deno.test("what the CLI and MCP share names no shell command", () => {
  const shared = SOURCES.filter(([name]) =>
    [...PURE, "store", "operations"].includes(layerOf(name))
  );
  const command = new RegExp(`think (?:${COMMANDS.map(({ name }) => name).join("|")})\\b`);
  const withoutComments = (source) => source.replace(/\/\*[^]*?\*\/|^ *\/\/.*/gm, "");
  assert.deepEqual(
    shared.filter(([, source]) => command.test(withoutComments(source))).map(([name]) => name),
    [],
  );
});

Deno.test("setup offers exactly the hosts that there are", () => {
  assert.deepEqual(
    COMMANDS.find(({ name }) => name === "setup").params.hosts.choices,
    HOSTS.map(({ name }) => name),
  );
});
