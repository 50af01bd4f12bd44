import assert from "node:assert/strict";
import { join, posix } from "node:path";
import config from "../deno.json" with { type: "json" };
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
  ["version.ts", "domain"],
  ["platform", "render"],
  ["store"],
  ["operations"],
  ["hosts", "import", "mcp"],
  ["commands"],
  ["cli"],
];
const rankOf = (name) => LAYERS.findIndex((row) => row.includes(layerOf(name)));

Deno.test("imports point one way", () => {
  for (const [name, source] of SOURCES) {
    assert.ok(rankOf(name) >= 0, name);
    for (const [, specifier] of source.matchAll(/(?:from |import\()"(\.[^"]+\.ts|#[\w-]+)"/g)) {
      const target = config.imports[specifier]?.replace("./lib/", "") ??
        posix.join(posix.dirname(name), specifier);
      assert.ok(
        layerOf(target) === layerOf(name) || rankOf(target) < rankOf(name),
        `${name} imports ${target}`,
      );
    }
  }
});

Deno.test("the domain and the renderers are pure, and one module reads the process", () => {
  for (const [name, source] of SOURCES) {
    if (/^(domain|render)\//.test(name)) {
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

Deno.test("setup offers exactly the hosts that there are", () => {
  assert.deepEqual(
    COMMANDS.find(({ name }) => name === "setup").params.hosts.choices,
    HOSTS.map(({ name }) => name),
  );
});
