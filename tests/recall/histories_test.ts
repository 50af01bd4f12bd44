/** Small sessions that were once misread. Each case says what its command must and must not print. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { isAbsolute, join } from "node:path";
import { findProgram, fixture, POSIX, scenario } from "../support/sandbox.ts";
import { assertShows } from "../support/transcripts.ts";

const read = (name) => Deno.readTextFileSync(fixture(`histories/${name}`));
const slug = (path) => path.replace(/[^A-Za-z\d]/g, "-");

function fillerFor(box) {
  const values = {
    PROJECT: box.project,
    HOME: box.home,
    PARENT: box.root,
    PROJECT_SLUG: slug(box.project),
    PARENT_SLUG: slug(box.root),
    PROJECT_HASH: createHash("sha256").update(box.project).digest("hex"),
  };
  return (text) =>
    text.replace(/\{\{(\d+)\*(.*?)\}\}/g, (_, count, part) => part.repeat(count))
      .replace(/\{\{(\w+)\}\}/g, (_, name) => values[name]);
}

for (
  const { name, should, files, before = [], command, cwd, env, stdin, must, must_not } of JSON
    .parse(read("cases.json"))
) {
  scenario(`${name}: ${should}`, async (box) => {
    const fill = fillerFor(box);
    for (const [source, target] of Object.entries(files)) {
      box.write(
        isAbsolute(fill(target)) ? fill(target) : join(box.home, fill(target)),
        fill(read(source)),
      );
    }
    const git =
      "git init -q && git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m start";
    const laid = await box.sh(["set -e", git, ...before.map(fill)].join("\n"));
    assert.equal(laid.code, 0, laid.stderr);
    const stdout = await box.text(...command.map(fill), {
      cwd: cwd && fill(cwd),
      env,
      input: stdin && fill(JSON.stringify(stdin)),
    });
    const text = command[0] === "hook"
      ? JSON.parse(stdout).hookSpecificOutput.additionalContext
      : stdout;
    for (const words of must) assertShows(text.replace(/\s+/g, " "), [words], must_not);
  }, { POSIX, git: findProgram("git") });
}
