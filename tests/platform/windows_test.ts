/** What only Windows can show. `deno task platforms` runs these under Wine. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { BUNDLE } from "../../scripts/bundle.ts";
import { copyRuntime } from "../../scripts/runtime_copy.ts";
import { filesUnder, POSIX, scenario, WINE } from "../support/sandbox.ts";
import { asLines, claudeRecords } from "../support/transcripts.ts";

const Windows = !POSIX;

scenario("recall finds a session whose drive letter has another case", async (box) => {
  const folder = box.project.replace(/^\w/, (drive) => drive.toLowerCase());
  const name = folder.replace(/[^A-Za-z\d]/g, "-");
  box.write(
    join(box.home, ".claude", "projects", name, "one.jsonl"),
    asLines(claudeRecords(folder).user("Mind the walrus.")),
  );
  assert.match(await box.text("recall", "walrus"), /Mind the walrus/);
}, { Windows });

scenario(
  "think.cmd starts in any user's folder, and an upgrade leaves no old files",
  async (box) => {
    const folder = join(box.root, "张 伟");
    copyRuntime(Deno.execPath(), BUNDLE, folder);
    const launcher = copyRuntime(Deno.execPath(), BUNDLE, folder);
    assert.match(await box.text("--version", { program: [launcher] }), /^think \d/);
    const names = [folder, join(folder, ".think-runtime")].flatMap((
      each,
    ) => [...Deno.readDirSync(each)]);
    assert.deepEqual(names.filter(({ name }) => name.endsWith(".old")), []);
  },
  { Windows },
);

scenario("a network share is named as the cause", async (box) => {
  await box.json("new", "Goal");
  const { warning } = await box.json("add", "So.", "--evidence", "\\\\server\\share\\a.ts");
  assert.match(warning, /network share/);
  const { stderr } = await box.here(["init"], { cwd: "\\\\server\\share" });
  assert.doesNotMatch(stderr, /think init/);
}, { Windows });

scenario("a drive that cannot replace an open file is named as the cause", async (box) => {
  const { code, stderr } = await box.run(["rules", "add", "Use tabs."], {
    env: { THINK_WINE_FAT: "1" },
  });
  assert.deepEqual([code, /NTFS/.test(stderr), /sandbox/.test(stderr)], [1, true, false]);
  assert.doesNotMatch(JSON.stringify(filesUnder(box.state)), /tabs/);
}, { Wine: WINE });
