import assert from "node:assert/strict";
import { join, posix } from "node:path";
import { allCommands, COMMAND_LOADERS } from "../lib/cli/commands/mod.ts";
import { ROOT } from "../scripts/shell.ts";
import { filesUnder } from "./support/sandbox.ts";

const COMMANDS = await allCommands();
const SOURCES = Object.entries(filesUnder(join(ROOT, "lib"))).filter(([name]) =>
  name.endsWith(".ts")
);
const layerOf = (name) => name.split("/")[0];

/** Each folder may import from those in the rows above it. */
const LAYERS = [
  ["version.ts", "base"],
  ["log", "platform"],
  ["tree", "session"],
  ["chain"],
  ["brief", "merge", "store"],
  ["render", "settings"],
  ["hosts"],
  ["transcripts"],
  ["recall"],
  ["rules", "learn"],
  ["operations"],
  ["hooks", "import", "mcp"],
  ["setup"],
  ["cli"],
];
const PURE = [
  "base",
  "log",
  "tree",
  "chain",
  "session",
  "brief",
  "merge",
  "rules",
  "learn",
  "render",
];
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
    // No tool lists rules or learns, so their texts point every reader to the command.
    [...PURE, "store", "recall", "operations"].includes(layerOf(name)) &&
    !/rules|learn|proposals/.test(name)
  );
  const command = new RegExp(`think (?:${COMMANDS.map(({ name }) => name).join("|")})\\b`);
  const withoutComments = (source) => source.replace(/\/\*[^]*?\*\/|^ *\/\/.*/gm, "");
  assert.deepEqual(
    shared.filter(([, source]) => command.test(withoutComments(source))).map(([name]) => name),
    [],
  );
});

Deno.test("no file imports itself through others", () => {
  const imports = new Map(SOURCES.map(([name, source]) => [
    name,
    [...source.matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)]
      .map(([, specifier]) => posix.join(posix.dirname(name), specifier)),
  ]));
  const cleared = new Set();
  function visit(name, way) {
    assert.ok(!way.includes(name), [...way.slice(way.indexOf(name)), name].join(" > "));
    if (cleared.has(name)) return;
    for (const target of imports.get(name)) visit(target, [...way, name]);
    cleared.add(name);
  }
  for (const name of imports.keys()) visit(name, []);
});

Deno.test("each folder of tests is named after the code that it tests", () => {
  const folders = Object.keys(filesUnder(join(ROOT, "tests")))
    .filter((name) => /\/.*_test\.ts$/.test(name)).map(layerOf);
  const known = [...LAYERS.flat(), "scripts"];
  assert.deepEqual(folders.filter((folder) => !known.includes(folder)), []);
});

Deno.test("each command is in the table under its own name", () => {
  assert.deepEqual([...COMMAND_LOADERS.keys()], COMMANDS.map(({ name }) => name));
});
