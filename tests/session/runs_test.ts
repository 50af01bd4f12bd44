/** Only a later run of the same program, on the same targets and in the same folder, ends a failure. */
import assert from "node:assert/strict";
import { scenario } from "../support/sandbox.ts";
import { SECRETS } from "../support/secrets.ts";
import { assertShows, briefOfRecords, claudeRecords } from "../support/transcripts.ts";

async function stillFails(box, failed, passed) {
  const { run, tool } = claudeRecords(box.project);
  const edit = tool("Edit", { file_path: box.path("a.ts") });
  const brief = await briefOfRecords(box, run(failed, "FAILED cart", 1), edit, run(passed, "ok"));
  return brief.includes("Failing");
}

scenario("a run on something else leaves a failure standing", async (box) => {
  for (
    const [failed, passed] of [
      ["cd api && npm test", "cd web && npm test"],
      ['cd "my api" && npm test', 'cd "my web" && npm test'],
      ["(cd api && npm test)", "(cd api && npm ci); npm test"],
      ["npm test --workspace=api", "npm test --workspace=web"],
      ["npm test", "npm test -w web"],
      ["pytest 'tests/a b.py'", "pytest 'tests/c d.py'"],
      ["npm run lint && npm test", "npm run lint"],
      ["npm test", "npm run lint || npm test"],
      ["pytest", "pytest --collect-only"],
      ["git --version && npm test", "make"],
      ["npm run build && grep ok out.log", "make"],
      ["go build ./...", "go test ./..."],
    ]
  ) assert.ok(await stillFails(box, failed, passed), `${failed}, then ${passed}`);
});

scenario("a run on the same thing ends a failure, however it is spelt", async (box) => {
  for (
    const [failed, passed] of [
      [
        "cd api && npm test",
        `cd ${box.project.replaceAll("\\", "/")}/api/ && npm test -- --verbose`,
      ],
      ["go test ./pool", "GOCACHE=/tmp/go timeout 60 go test -count=1 './pool' 2>&1 | tail -5"],
      ["npm test", "npm run lint && npm test"],
    ]
  ) assert.ok(!await stillFails(box, failed, passed), `${failed}, then ${passed}`);
});

scenario("a run that exits 0 is not failing, whatever it logs", async (box) => {
  const { run } = claudeRecords(box.project);
  const brief = await briefOfRecords(
    box,
    run("npm test", "Error: connection refused, as expected\nFAILED is a word\n12 passing"),
    run("npm run build | tail", "Error: retrying\ndone"),
    run("npm run lint | grep error", "", 1),
  );
  assertShows(brief, ["Tests were run with\n- `npm test`"], ["Failing", "Runs to check"]);
});

scenario("a command that could not start is not the way to test", async (box) => {
  const { run } = claudeRecords(box.project);
  const brief = await briefOfRecords(
    box,
    run("pytest | tail", "sh: pytest: command not found"),
    run("jest; echo done", "sh: jest: command not found\ndone"),
    run("python3 make_test_data.py"),
    run("uv run pytest tests/unit", "3 passed"),
  );
  assertShows(brief, ["Tests were run with\n- `uv run pytest tests/unit`"]);
});

scenario("a commit's subject is masked", async (box) => {
  const { run } = claudeRecords(box.project);
  const subject = `Use ${SECRETS.github} for now`;
  const brief = await briefOfRecords(
    box,
    run(`git commit -m '${subject}'`, `[main 1234567] ${subject}`),
  );
  assertShows(brief, ["Use [masked GitHub token] for now"], [SECRETS.github]);
});
