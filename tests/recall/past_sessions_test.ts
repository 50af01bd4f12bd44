/** Listing past sessions, taking one up, forgetting one, and correcting what was said in one. */
import assert from "node:assert/strict";
import { connect } from "../support/mcp.ts";
import { filesUnder, findProgram, POSIX, range, scenario } from "../support/sandbox.ts";
import {
  asLines,
  assertShows,
  claudeRecords,
  codexRecords,
  hookSays,
} from "../support/transcripts.ts";

const AGENT = { env: { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "now" } };
const on = (box, day, cwd = box.project) =>
  claudeRecords(cwd, `2026-03-${String(day).padStart(2, "0")}T12:00:00.000Z`);
const session = (box, id, ...records) =>
  box.write(`${box.home}/.claude/projects/p/${id}.jsonl`, asLines(...records));
const edit = (box, host, path, old_string, new_string) =>
  host.tool("Edit", { file_path: box.path(path), old_string, new_string });
const ids = async (box, ...args) =>
  (await box.json("sessions", "--json", ...args)).map((row) => row.session);
const referenceIn = (text, words) =>
  text.split("\n").find((line) => line.includes(words)).split(" ")[0];

function twoSessions(box) {
  const [first, second] = [on(box, 2), on(box, 9)];
  session(
    box,
    "4f2a91c0-aaaa",
    first.user("Why does the nightly export stall?"),
    first.reply("The export stalls because the walrus cursor holds a table lock."),
  );
  return session(
    box,
    "77b0c3d1-bbbb",
    second.user("ok", { gitBranch: "vat" }),
    second.user("Move the VAT lookup out of the transaction, and never touch billing."),
    edit(box, second, "src/vat/index.ts", "", "const rate = await lookUpRate(country);"),
    second.run("git commit -m 'Look up VAT first'", "[vat 1a2b3c4] Look up VAT first"),
    second.run("gh pr create --fill", "https://github.com/shop/store/pull/412\n"),
    second.run("npm test", "FAIL rounding", 1),
    {
      ...second.reply(""),
      message: {
        model: "<synthetic>",
        content: [{ type: "text", text: "You have hit your limit." }],
      },
      isApiErrorMessage: true,
    },
  );
}

scenario("sessions lists the latest first, and each flag narrows it", async (box) => {
  const transcript = twoSessions(box);
  const [latest] = await box.json("sessions", "--json");
  assert.deepEqual(latest, {
    session: "77b0c3d1-bbbb",
    host: "Claude Code",
    startedAt: "2026-03-09T12:00:00.000Z",
    endedAt: "2026-03-09T12:00:00.000Z",
    branch: "vat",
    title: "Move the VAT lookup out of the transaction, and never touch billing.",
    pullRequests: [412],
    commits: 1,
    transcript,
    reopen: "claude --resume 77b0c3d1-bbbb",
  });
  assertShows(await box.text("sessions"), [
    "77b0c3d1 [Claude Code, 2026-03-09, on vat, PR #412, 1 commit]",
    'stopped: "You have hit',
    "4f2a91c0",
    "table lock",
  ]);
  assert.deepEqual(await ids(box, "--until", "2026-03-05"), ["4f2a91c0-aaaa"]);
  for (
    const flags of [["--since", "2026-03-05"], ["--branch", "vat"], ["--path", "src/vat"], [
      "--limit",
      "1",
    ]]
  ) {
    assert.deepEqual(await ids(box, ...flags), ["77b0c3d1-bbbb"], flags);
  }
  assert.match(
    (await box.run(["sessions", "--since", "2026-04"])).stderr,
    /from 2026-04-01[^]*older[^]*2026-03-09/,
  );
});

scenario(
  "a long list stays in its budget, and scripts and subagents do not crowd it",
  async (box) => {
    const host = on(box, 2);
    for (const n of range(80)) {
      session(
        box,
        `typed-${n}`,
        host.user(`Task ${n}: ${"long words ".repeat(30)}`),
        host.reply("Done. ".repeat(90)),
      );
    }
    session(box, "script", on(box, 9).user("Summarise the changes.", { entrypoint: "sdk-cli" }));
    session(
      box,
      "typed-1/subagents/agent-a1",
      on(box, 9).user("Help the parent.", { isSidechain: true }),
    );
    const text = await box.text("sessions");
    assert.ok(Buffer.byteLength(text) <= 4000);
    assertShows(text, ["earlier not shown", "1 headless run not shown"], [
      "Summarise",
      "Help the parent",
    ]);
    assert.equal((await ids(box, "--scripts"))[0], "script");
  },
);

scenario(
  "--all reaches other projects' sessions for a person, and not for an agent",
  async (box) => {
    const other = on(box, 2, `${box.root}/other`);
    box.write(`${box.root}/other/.git/HEAD`, "");
    session(box, "elsewhere", other.user("The ocelot licence forbids static linking."));
    assert.deepEqual([await ids(box), await ids(box, "--all"), await ids(box, "--all", AGENT)], [
      [],
      ["elsewhere"],
      [],
    ]);
    const found = await box.text("recall", "ocelot", "--all");
    const reference = referenceIn(found, "static linking");
    assertShows(await box.text("show", reference), ["static linking"]);
    assert.equal(await box.text("recall", "ocelot", "--all", AGENT), "");
    for (const args of [["show", reference], ["resume", "--session", "elsewhere"]]) {
      assert.equal(
        (await box.run(args, AGENT)).code,
        1,
      );
    }
  },
);

scenario(
  "resume --session hands over the request, the state, the ending and the chain",
  async (box) => {
    twoSessions(box);
    const earlier = { env: { CLAUDE_CODE_SESSION_ID: "77b0c3d1-bbbb" } };
    await box.json("new", "Why is checkout slow?", earlier);
    await box.json("add", "Dead end: the pool is not the cause.", earlier);
    assertShows(await box.text("resume", "--session", "77B0", AGENT), [
      "Session 77b0c3d1 [Claude Code",
      "the pool is not the cause",
      '(2026-03-09) "Move the VAT lookup',
      "`npm test`: exit 1",
      "src/vat/index.ts",
      "You have hit your limit",
    ], ["walrus"]);
    session(box, "77b0ffff", on(box, 3).user("Another task altogether."));
    assert.match(
      (await box.run(["resume", "--session", "77b0"])).stderr,
      /several sessions[^]*more of the id/,
    );
    assert.match(
      (await box.run(["resume", "--session", "0000"])).stderr,
      /no session[^]*think sessions/,
    );
  },
);

scenario(
  "resume with no chain names the latest sessions, and does not echo the present one",
  async (box) => {
    assert.match(await box.text("resume", AGENT), /^No reasoning is recorded[^\n]*\n$/);
    twoSessions(box);
    const transcript_path = session(
      box,
      "now",
      on(box, 10).user("Paint the lighthouse red, please."),
    );
    assert.equal(
      await hookSays(box, { session_id: "now", source: "startup", transcript_path }),
      "",
    );
    const text = await box.text("resume", AGENT);
    assert.ok(Buffer.byteLength(text) <= 1200);
    assertShows(text, ["think resume --session ID", "77b0c3d1", "4f2a91c0"], ["lighthouse"]);
  },
);

scenario(
  "a forgotten session is shown nowhere, outlasts the cache, and can be brought back",
  async (box) => {
    twoSessions(box);
    const path = `${box.home}/.claude/projects/p/4f2a91c0-aaaa.jsonl`;
    const before = Deno.readTextFileSync(path);
    const reference = referenceIn(await box.text("recall", "walrus"), "table lock");
    await box.text("forget", "4f2a");
    for (
      const name of Object.keys(filesUnder(box.state)).filter((name) => name.includes("index"))
    ) Deno.removeSync(`${box.state}/${name}`);
    for (
      const args of [
        ["recall", "walrus", "--all"],
        ["sessions"],
        ["resume"],
        ["resume", "--session", "4f2a"],
        ["resume", "--transcript", path],
        ["show", reference],
      ]
    ) {
      assert.doesNotMatch((await box.run(args)).stdout, /walrus|export stall/, args);
    }
    assert.equal(Deno.readTextFileSync(path), before);
    await box.text("forget", "4f2a", "--undo");
    assertShows(await box.text("recall", "walrus"), ["table lock"]);
  },
);

scenario("other wordings are merged, and every hit leads to its session", async (box) => {
  twoSessions(box);
  const found = await box.text("recall", "hanging dump", "--or", "walrus", "--or", "billing");
  assertShows(found, ["table lock", "never touch billing"]);
  assertShows(await box.text("show", referenceIn(found, "never touch")), [
    "session 77b0c3d1-bbbb, on vat; `claude --resume 77b0c3d1-bbbb`",
  ]);
  assert.equal(
    (await box.json("recall", "walrus", "--json", "--sessions"))[0].session,
    "4f2a91c0-aaaa",
  );
  await using mcp = await connect(box);
  const { content } = await mcp.raw("recallThinking", { question: "hanging dump", or: ["walrus"] });
  assertShows(content[0].text, ["table lock"]);
  for (const name of ["1a2b3c4d5e6f", "#412", "PR 412"]) {
    assertShows(await box.text("recall", name), ["Move the VAT lookup"], ["walrus"]);
  }
});

scenario(
  "a line leads to the edit that wrote its text, however it was moved since",
  async (box) => {
    const line = "const rate = await lookUpRate(country);";
    const [first, mover, rewriter] = [on(box, 2), on(box, 3), on(box, 4)];
    session(
      box,
      "first",
      first.user("Look up the VAT rate before the transaction."),
      first.reply("The lookup is slow, so it must not hold a connection."),
      edit(box, first, "vat.ts", "", line),
    );
    session(
      box,
      "mover",
      mover.user("Tidy the order of the statements."),
      edit(box, mover, "vat.ts", line, ""),
      edit(box, mover, "vat.ts", "", `  ${line}`),
    );
    session(
      box,
      "rewriter",
      rewriter.user("Rewrite the file with a header."),
      rewriter.tool("Write", {
        file_path: box.path("vat.ts"),
        content: `// Rates by country, for checkout.\n${line}\n`,
      }),
    );
    box.write(
      "vat.ts",
      `\ufeff// Rates by country, for checkout.\r\nconst typedByHand = 1;\r\n\r\n\t${line}\r\n`,
    );
    const why = (number) => box.text("recall", "--path", `vat.ts:${number}`);
    assertShows(await why(4), [
      "session first.",
      "before the transaction",
      "must not hold a connection",
    ], ["Tidy", "header"]);
    assertShows(await why(1), ["session rewriter."]);
    assert.match(await why(2), /^No session wrote vat\.ts:2/);
    assert.match((await box.run(["recall", "--path", "vat.ts:9"])).stderr, /has no line 9/);
    assert.ok(
      Object.values(filesUnder(box.state)).every((text) => !/lookUpRate|connection/.test(text)),
    );
    const codex = codexRecords(box.project);
    const input =
      "*** Begin Patch\n*** Update File: vat.ts\n@@\n+const typedByHand = 1;\n*** End Patch";
    box.write(
      `${box.home}/.codex/sessions/2026/03/04/rollout-s.jsonl`,
      asLines(
        codex.start,
        codex.user("Add a constant for the hand-typed case."),
        codex.record("response_item", {
          type: "custom_tool_call",
          name: "apply_patch",
          call_id: "p",
          input,
        }),
        codex.record("response_item", {
          type: "custom_tool_call_output",
          call_id: "p",
          output: "Success. Updated the following files:\nM vat.ts",
        }),
      ),
    );
    assertShows(await why(2), ["Codex session", "Add a constant"]);
  },
);

scenario("a corrected quotation is never shown without its correction", async (box) => {
  twoSessions(box);
  const reference = referenceIn(await box.text("recall", "walrus"), "table lock");
  await box.json("new", "Export again");
  await box.json("add", "--refutes", reference, "It was the disk all along.");
  const places = [
    ["recall", "walrus"],
    ["recall", "walrus", "--json", "--sessions"],
    ["show", reference],
    ["sessions"],
    ["resume", "--session", "4f2a"],
  ];
  for (const args of places) assertShows(await box.text(...args), ["the disk all along"]);
  assertShows(await box.text("show"), [`refutes ${reference}`]);
  await box.json("add", "--revises", 1, "It was the network all along.");
  assertShows(await box.text("recall", "walrus"), ["network all along"], ["disk"]);
  await box.json("add", "--refutes", 2, "The first theory was right.");
  assertShows(await box.text("recall", "walrus"), ["table lock"], ["all along"]);
  assert.match(
    (await box.run(["add", "--confirms", "abcdef@123456", "So."])).stderr,
    /no session of this project has/,
  );
});

scenario(
  "a path names whole files and folders, and narrows a question before the limit",
  async (box) => {
    twoSessions(box);
    const [old, newer] = [on(box, 1), on(box, 20)];
    session(
      box,
      "old",
      old.user("Why is the basket total wrong?"),
      edit(box, old, "src/basket/index.ts", "", "x"),
      old.reply("Discounts were applied twice."),
    );
    session(
      box,
      "newer",
      newer.user("Touch all the parts."),
      ...range(60).map((n) => edit(box, newer, `src/part${n}/index.ts`, "", "x")),
    );
    assertShows(await box.text("recall", "--path", "index.ts"), [
      "changed src/vat/index.ts",
      "changed src/basket/index.ts",
    ], ["changed index.ts"]);
    assertShows(await box.text("recall", "--path", "src/basket"), ["changed src/basket/index.ts"], [
      "vat",
    ]);
    assertShows(
      await box.text(
        "recall",
        "were discounts applied, or the walrus?",
        "--path",
        "src/basket/index.ts",
      ),
      ["applied twice"],
      ["table lock"],
    );
  },
);

scenario("fragments of a word match nothing, and a kind alone lists its notes", async (box) => {
  session(box, "s", on(box, 2).user("Step 2 uses the deadline, and commit cafebabe2 has 2 parts."));
  assert.equal(await box.text("recall", "deadbeef2"), "");
  await box.json("new", "Goal");
  await box.json("add", "--kind", "next", "Trace the connections.");
  assertShows(await box.text("recall", "--kind", "next"), ["Trace the connections."]);
});

scenario("a date is a whole period or is refused, and the range is said", async (box) => {
  twoSessions(box);
  box.now = () => new Date("2026-03-18T12:00:00Z");
  const asked = (...flags) => box.here(["recall", "walrus", ...flags]);
  const { stdout, stderr } = await asked("--until", "this year");
  assertShows(stdout + stderr, ["table lock", "through 2026-12-31"]);
  assert.match(
    (await asked("--since", "last week")).stderr,
    /nothing matches from 2026-03-09, but there are older hits/,
  );
  assert.match((await asked("--since", "30m")).stderr, /minutes or months/);
  assert.match((await asked("--since", "2026-13")).stderr, /not a date/);
});

scenario("word forms match in any alphabet", async (box) => {
  const said = [
    "Kolejka płatności gubiła zamówienia.",
    "Die Überweisungen blieben hängen.",
    "Οι πληρωμές χάνονταν.",
  ];
  said.forEach((text, n) => session(box, `s${n}`, on(box, 2).user(text)));
  for (const [n, word] of ["kolejki", "uberweisung", "πληρωμων"].entries()) {
    assertShows(await box.text("recall", word), [said[n]]);
  }
});

scenario("a new repository at an old one's path has none of its talk", async (box) => {
  const init = (name) =>
    box.sh(`rm -rf .git && git init -q && git remote add origin https://example.com/${name}.git`);
  await init("old");
  twoSessions(box);
  assertShows(await box.text("recall", "walrus"), ["table lock"]);
  await box.sh("sleep 1");
  await init("new");
  assert.equal(await box.text("recall", "walrus"), "");
}, { POSIX, git: findProgram("git") });

scenario("status and doctor say when the host deletes sessions", async (box) => {
  twoSessions(box);
  box.write(`${box.home}/.claude/settings.json`, '{"cleanupPeriodDays": 45}');
  for (const command of ["status", "doctor"]) {
    assert.match(
      (await box.run([command])).stdout,
      /after 45 days \(its setting cleanupPeriodDays\)/,
    );
  }
});

scenario("sessions follow a repository that only had a chain when it moved", async (box) => {
  await box.sh("git init -q");
  twoSessions(box);
  await box.json("new", "Goal");
  Deno.renameSync(box.project, `${box.root}/moved`);
  assertShows(await box.text("recall", "walrus", { cwd: `${box.root}/moved` }), ["table lock"]);
}, { POSIX, git: findProgram("git") });
