/** The skill, the help and the docs say what the program does. */
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { parse } from "yaml";
import { flagOf } from "../lib/cli/commands/command.ts";
import { allCommands } from "../lib/cli/commands/mod.ts";
import { INSTRUCTION } from "../lib/settings/instruction.ts";
import { SKILLS } from "../lib/setup/skill.ts";
import { REFERENCE_PAGE, referencePage } from "../scripts/reference.ts";
import { ROOT } from "../scripts/shell.ts";
import { decode, exists, filesUnder, jsonLines, POSIX, scenario } from "./support/sandbox.ts";
import { asLines, claudeRecords } from "./support/transcripts.ts";
import { tokens } from "./support/tokens.ts";

const SKILL_FILES = SKILLS.think;
const COMMANDS = await allCommands();
const read = (name) => Deno.readTextFileSync(join(ROOT, name));
const blocks = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, code]) =>
    code
  );
const under = (folder) =>
  Object.keys(filesUnder(join(ROOT, folder))).filter((name) => name.endsWith(".md")).map((name) =>
    `${folder}/${name}`
  );
const PAGES = ["README.md", ...under("docs"), ...under("bench"), ...under("skill")];

Deno.test("the skill is valid, within its token limits, and carried whole by the binary", () => {
  const [, frontmatter, body] = SKILL_FILES["SKILL.md"].split(/^---\n/m);
  const { name, description, compatibility, license: _license, ...others } = parse(frontmatter);
  assert.deepEqual([name, others], ["think", {}]);
  assert.ok(description.length <= 1024 && compatibility.length <= 500 && !/[<>]/.test(description));
  assert.ok(tokens(description) <= 70 && tokens(INSTRUCTION) <= 70);
  assert.ok(tokens(body) <= 950, `${tokens(body)} tokens`);
  assert.equal(blocks(body, "sh")[0], "think resume\n");
  assert.doesNotMatch(body, /\$(\d|ARGUMENTS)/, "Claude Code would substitute it");
  for (const [skill, files] of Object.entries(SKILLS)) {
    assert.deepEqual(files, filesUnder(join(ROOT, "skill", skill)));
  }
});

scenario("the skill's examples run, and do what it says", async (box) => {
  const [resume, ...recording] = blocks(SKILL_FILES["SKILL.md"], "sh");
  const { code, stdout, stderr } = await box.sh(`set -e\n${recording.join("")}`);
  assert.deepEqual([code, stderr], [0, ""]);
  const acks = jsonLines(stdout);
  assert.deepEqual([acks[4].closed, acks[4].stale, acks.at(-1).done, acks.at(-1).warning], [
    [2],
    [3],
    true,
    undefined,
  ]);
  assert.match((await box.sh(resume)).stdout, /Don't roll back[^]*`max` now reads \$PG_POOL_MAX/);
  const tree = await box.sh(`set -e\n${blocks(SKILL_FILES["references/tree.md"], "sh").join("")}`, {
    env: { THINK_SESSION: "tree" },
  });
  assert.deepEqual([tree.code, tree.stderr], [0, ""]);
}, { POSIX });

scenario("every command's help explains each argument, and its examples run", async (box) => {
  assert.match(await box.text("--version"), /^think \d+\.\d+\.\d+ \(deno [\d.]+\)\n$/);
  const overview = await box.text("--help");
  for (const { name, params, examples } of COMMANDS) {
    const help = await box.text(...name.split(" "), "--help");
    assert.ok(overview.includes(`\n  ${name} `) && examples.length > 0, name);
    for (const [key, { positional, value, type }] of Object.entries(params)) {
      assert.ok(
        help.includes(positional ? `\n  ${value}` : flagOf(key)) && (type === "switch" || value),
        `${name} ${key}`,
      );
    }
    const { chain } = await box.quick("new", "goal");
    for (const text of name === "add" ? [] : ["pool", "two", "three"]) await box.quick("add", text);
    await box.quick("fractal", "breakdown", "plan", "--into", "a", "--into", "b");
    await box.quick("fractal", "done", "t1.1");
    await box.quick("export", "-o", "review.json", "--force");
    box.write(
      join(box.home, ".claude/projects/p/4f2a91c0.jsonl"),
      asLines(claudeRecords(box.project).user("Why is it slow?")),
    );
    const script = examples.join("\n").replaceAll("kvfmxt", chain).replace(/ > .*/g, "");
    const { code, stderr } = await box.sh(`set -e\n${script}`);
    assert.equal(code, 0, `${name}: ${stderr}`);
  }
}, { POSIX });

Deno.test("the reference page is current (deno task reference)", async () => {
  assert.equal(Deno.readTextFileSync(REFERENCE_PAGE), await referencePage());
});

Deno.test("the docs name only commands, flags and pages that exist", () => {
  const headings = (page) =>
    [...Deno.readTextFileSync(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
    );
  for (const page of PAGES) {
    const text = read(page);
    for (const [, words] of text.matchAll(/(?:`|^|\$ )think ([a-z]+(?: [^`\n]*)?)(?=`|$)/gm)) {
      const command = COMMANDS.find(({ name }) => `${words} `.startsWith(`${name} `));
      assert.ok(command || words === "fractal", `${page}: think ${words}`);
      const known = [...Object.keys(command?.params ?? {}).map(flagOf), "--help"];
      for (const flag of words.match(/(?<= )--[a-z-]+/g) ?? []) {
        assert.ok(known.includes(flag), `${page}: think ${words}`);
      }
    }
    for (
      const [, target, anchor] of text.replace(/`[^`]*`/g, "").matchAll(
        /\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g,
      )
    ) {
      const path = target ? join(ROOT, dirname(page), target) : join(ROOT, page);
      assert.ok(
        exists(path) && (!anchor || headings(path).includes(anchor)),
        `${page}: ${target}#${anchor}`,
      );
    }
  }
});

Deno.test("the README's transcript is what the demo prints", () => {
  const { stdout } = new Deno.Command(Deno.execPath(), {
    args: ["task", "--quiet", "demo"],
    cwd: ROOT,
  }).outputSync();
  const steady = (text) =>
    text.replaceAll(/"chain":"(\w+)"/.exec(text)[1], "ID").replace(
      /\d{4}-\d\d-\d\d \d\d:\d\d/,
      "TIME",
    );
  assert.equal(
    steady(blocks(read("README.md"), "console").join("\n") + "\n"),
    steady(decode(stdout)),
  );
});
