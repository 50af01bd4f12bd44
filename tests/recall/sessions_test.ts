import assert from "node:assert/strict";
import { encode, filesUnder, POSIX, range, scenario, WINE } from "../support/sandbox.ts";
import {
  asLines,
  assertShows,
  claudeRecords,
  codexRecords,
  copilotRecords,
  geminiRecords,
  hookSays,
} from "../support/transcripts.ts";

/** Recall over the sessions that the hosts keep. */
const claudeFolder = (box, cwd = box.project) =>
  `${box.home}/.claude/projects/${cwd.replace(/[^A-Za-z\d]/g, "-")}`;
const claudeSession = (box, name, ...records) =>
  box.write(`${claudeFolder(box)}/${name}.jsonl`, asLines(...records));
const recalled = (box, ...args) => box.text("recall", ...args);
/** Wine gives a file's last change as its birth, and the catalogue has that. */
const indexFiles = (box) =>
  Object.entries(filesUnder(box.state)).filter(([name]) => !(WINE && name.includes("catalog")));

scenario("recall quotes what was said in each host, and show opens it", async (box) => {
  const [claude, codex, gemini, copilot] = [
    claudeRecords,
    codexRecords,
    geminiRecords,
    copilotRecords,
  ].map((records) => records(box.project));
  claudeSession(
    box,
    "a",
    claude.user("Why does the nightly export stall?"),
    claude.reply("The export stalls because the walrus cursor holds a table lock."),
    claude.user("Thanks, leave it for Monday."),
  );
  box.write(
    `${box.home}/.codex/sessions/2026/03/04/rollout-2026-03-04T14-00-00-s.jsonl`,
    asLines(codex.start, codex.user("The pelican queue must stay on version 3.")),
  );
  box.write(
    `${box.home}/.gemini/tmp/p/chats/session-1.jsonl`,
    asLines(gemini.start, gemini.user("Our ocelot licence forbids static linking.")),
  );
  box.write(
    `${box.home}/.copilot/session-state/s/events.jsonl`,
    asLines(copilot.start, copilot.user("The narwhal mirror is read-only.")),
  );
  for (
    const [word, answer] of [["pelican", "version 3"], ["ocelot", "static linking"], [
      "narwhal",
      "read-only",
    ]]
  ) {
    assertShows(await recalled(box, word), [answer]);
  }
  const found = await recalled(box, "what does the walrus cursor do?");
  assertShows(found, ["2026-03-04", "table lock"], ["Monday"]);
  assertShows(await box.text("show", /\w{6}@\w{6}/.exec(found)[0]), [
    "nightly export stall?",
    "table lock",
    "Monday",
  ]);
  assert.deepEqual(await box.json("recall", "walrus", "--json"), []);
  assert.match((await box.run(["doctor"])).stdout, /recall sees 4 sessions/);
});

scenario(
  "a folder whose name collides is another project, and a deleted session is forgotten",
  async (box) => {
    const other = claudeRecords(`${box.root}-project`);
    claudeSession(box, "theirs", other.user("The walrus password is in the blue folder."));
    const ours = claudeSession(
      box,
      "ours",
      claudeRecords(box.project).user("The walrus job runs at noon."),
    );
    assertShows(await recalled(box, "walrus"), ["at noon"], ["blue folder"]);
    Deno.removeSync(ours);
    assertShows(await recalled(box, "walrus"), [], ["at noon"]);
  },
);

scenario(
  "the index holds no text, hits are masked, and --no-transcript removes it",
  async (box) => {
    const token = "ghp_" + "a1B2c3D4e5F6".repeat(3);
    claudeSession(
      box,
      "a",
      claudeRecords(box.project).user(`The walrus deploy uses ${token} for now.`),
    );
    assertShows(await recalled(box, "walrus deploy"), ["walrus deploy uses"], [token]);
    const indexes = indexFiles(box).map(([name]) => name).filter((name) =>
      !name.includes("project")
    );
    assert.ok(indexes.length > 0);
    for (const [, content] of indexFiles(box)) assert.doesNotMatch(content, /walrus|ghp_/);
    await box.text("setup", "claude", "--no-transcript");
    assertShows(await recalled(box, "walrus deploy"), [], ["uses"]);
    assert.deepEqual(
      indexFiles(box).filter(([name]) => indexes.includes(name) && !name.endsWith("TAG")),
      [],
    );
  },
);

scenario("what is appended is found, and what a rewind undid is not", async (box) => {
  const { user, reply } = claudeRecords(box.project);
  const linked = (record, uuid, parentUuid) => ({ ...record, uuid, parentUuid });
  const path = claudeSession(
    box,
    "a",
    linked(user("Pick a cache."), "1", null),
    linked(reply("Which kind of cache do you want?"), "2", "1"),
    linked(user("Use the walrus cache."), "3", "2"),
    linked(reply("The walrus cache is in place."), "4", "3"),
  );
  assertShows(await recalled(box, "walrus cache"), ["walrus cache"]);
  Deno.writeTextFileSync(
    path,
    asLines(
      linked(user("Use the pelican cache."), "5", "2"),
      linked(reply("The pelican cache is in place."), "6", "5"),
    ),
    { append: true },
  );
  const answers = await Promise.all(range(4).map(() => recalled(box, "which cache is in place?")));
  for (const answer of answers) assertShows(answer, ["pelican"], ["walrus"]);
});

scenario(
  "a note comes before quotations, and none is said to overturn another",
  async (box) => {
    claudeSession(
      box,
      "a",
      claudeRecords(box.project).reply(
        "The walrus timeouts are caused by the DNS resolver in the sidecar.",
      ),
    );
    claudeSession(
      box,
      "b",
      claudeRecords(box.project, "2026-04-01T10:00:00.000Z").reply(
        "It turned out that the DNS resolver was not the cause of the walrus timeouts: the pool was full.",
      ),
    );
    await box.quick("new", "Walrus");
    await box.quick("add", "Finding: walrus timeouts only happen on Mondays.");
    assertShows(await recalled(box, "walrus timeouts"), ["Mondays", "sidecar"]);
    assertShows(await recalled(box, "walrus timeouts"), ["pool was full"], ["overturn"]);
  },
);

scenario("--path, dates and an exact error message", async (box) => {
  const [march, may] = ["03", "05"].map((month) =>
    claudeRecords(box.project, `2026-${month}-04T14:00:00.000Z`)
  );
  claudeSession(
    box,
    "a",
    march.user("Tidy the connection code."),
    march.tool("Edit", { file_path: box.path("src/pool.ts") }),
    march.reply("src/pool.ts now closes idle sockets."),
  );
  claudeSession(
    box,
    "b",
    may.user("Got `socket hang up during handshake` again."),
    may.reply("A handshake during a hang is up to the socket, and the socket handshake may hang."),
  );
  assertShows(
    await recalled(box, "--path", "src/pool.ts"),
    ["idle sockets", "changed src/pool.ts"],
    ["handshake"],
  );
  assertShows(await recalled(box, "--since", "April 2026"), ["hang up"], ["Tidy"]);
  assertShows(await recalled(box, "--until", "2026-03-04"), ["Tidy"], ["hang up"]);
  assertShows(await recalled(box, "socket hang up during handshake"), ["again."]);
  await box.refuses(["recall", "--since", "whenever"], 2, /whenever/);
});

scenario("recall answers when nothing can be stored", async (box) => {
  claudeSession(box, "a", claudeRecords(box.project).user("The walrus job runs at noon."));
  box.write(`${box.home}/.local`, "a file where the folder should be");
  assertShows(await recalled(box, "walrus"), ["at noon"]);
});

scenario(
  "a subagent's words, a Codex revert and a rewritten file's old text are not recalled",
  async (box) => {
    const { user, reply } = claudeRecords(box.project);
    claudeSession(box, "agent-1", user("Find the walrus in the attic.", { isSidechain: true }));
    const codex = codexRecords(box.project);
    const kept = asLines(codex.start, codex.user("The walrus job runs at noon."));
    const day = `${box.home}/.codex/sessions/2026/03/04`;
    box.write(
      `${day}/rollout-1-base.jsonl`,
      kept + asLines(codex.user("Move the walrus job to midnight.")),
    );
    const history_base = { thread_id: "base", end_byte_offset: encode(kept).length };
    box.write(
      `${day}/rollout-2-later.jsonl`,
      asLines(codex.record("session_meta", { id: "later", cwd: box.project, history_base })),
    );
    claudeSession(
      box,
      "a",
      user("Where is the pelican kept?"),
      reply("The pelican is in the shed."),
      user("Thanks."),
    );
    assertShows(await recalled(box, "walrus"), ["noon"], ["attic", "midnight"]);
    assert.deepEqual((await box.json("status", "--json")).sessions, {
      "Codex": 2,
      "Claude Code": 1,
    });
    claudeSession(
      box,
      "a",
      user("The narwhal mirror is slow"),
      ...range(4).map((n) => reply(`Mirror ${n} was checked today.`)),
    );
    assertShows(await recalled(box, "narwhal"), ["narwhal mirror"]);
  },
);

scenario("a question that was asked before brings its answer", async (box) => {
  const { user, reply } = claudeRecords(box.project);
  claudeSession(
    box,
    "a",
    user("Why does the nightly export stall?"),
    reply("The walrus cursor holds a table lock."),
  );
  assertShows(await recalled(box, "why does the nightly export stall?"), ["table lock"]);
  assertShows(await recalled(box, "does redis stall the export?"), ["None mentions redis."]);
});

scenario(
  "a passage that denies another is no repeat, and a remark in passing is found",
  async (box) => {
    const { user, reply } = claudeRecords(box.project);
    claudeSession(
      box,
      "a",
      user("Check it."),
      reply("the migration is safe"),
      reply("I'll pin undici to 5.28."),
    );
    claudeSession(box, "b", user("Look again."), reply("Careful: the migration is not safe"));
    claudeSession(box, "c", user("And now?"), reply("The migration is safe"));
    const found = await recalled(box, "is the migration safe?");
    assert.deepEqual(found.toLowerCase().match(/migration is (not )?safe/g).sort(), [
      "migration is not safe",
      "migration is safe",
    ]);
    assertShows(await recalled(box, "undici"), ["pin undici to 5.28"], ["None mentions"]);
  },
);

scenario(
  "the agent's question is never the user's words, and comes with its answer",
  async (box) => {
    const { tool } = claudeRecords(box.project);
    const question = `The walrus table is unused. ${
      "It has many rows. ".repeat(50)
    }Shall I drop it?`;
    const [call, result] = tool("AskUserQuestion", {});
    claudeSession(box, "a", call, {
      ...result,
      toolUseResult: { answers: { [question]: "No, keep it" } },
    });
    const found = await recalled(box, "walrus table");
    assert.match(
      found,
      /\[the user, asked "The walrus .* drop it\?"; 2026-03-04\] "No, keep it"\n$/,
    );
    assert.match(
      await box.text("show", /\w{6}@\w{6}/.exec(found)[0]),
      /the agent asked "The walrus.*No, keep it/,
    );
  },
);

scenario("--path is applied before any limit", async (box) => {
  const [old, recent] = ["03", "05"].map((month) =>
    claudeRecords(box.project, `2026-${month}-04T14:00:00.000Z`)
  );
  claudeSession(box, "a", old.reply("billing/index.ts rounds twice."));
  claudeSession(box, "b", range(60).map((n) => recent.reply(`part${n}/index.ts is fine.`)));
  assertShows(await recalled(box, "--path", "billing/index.ts"), ["rounds twice"], ["is fine"]);
});

scenario("the sessions of a worktree are searched too", async (box) => {
  const worktree = `${box.root}/elsewhere`;
  await box.sh(
    `git init -q && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m first && git worktree add -q ${worktree}`,
  );
  box.write(
    `${claudeFolder(box, worktree)}/a.jsonl`,
    asLines(claudeRecords(worktree).user("The walrus job runs at noon.")),
  );
  assertShows(await recalled(box, "walrus"), ["at noon"]);
}, { POSIX });

scenario("the asker is not told what its present window holds", async (box) => {
  const { user } = claudeRecords(box.project);
  const transcript_path = claudeSession(
    box,
    "s",
    user("The walrus job runs at noon."),
    user("Summary:\nWork went on.", { isCompactSummary: true }),
    user("The walrus job also runs at midnight."),
  );
  await hookSays(box, { transcript_path, source: "startup" });
  assertShows(await recalled(box, "walrus", { env: { THINK_SESSION: "s" } }), ["noon"], [
    "midnight",
  ]);
  assertShows(await recalled(box, "walrus"), ["midnight"]);
});

scenario("an index that was added to is the one that a fresh reading makes", async (box) => {
  const { user, reply } = claudeRecords(box.project);
  const path = claudeSession(box, "a", user("Where is the walrus?"), reply("In the shed."));
  await recalled(box, "walrus");
  Deno.writeTextFileSync(path, asLines(user("And the pelican?"), reply("On the roof.")), {
    append: true,
  });
  await recalled(box, "walrus");
  const appended = indexFiles(box);
  Deno.removeSync(`${box.state}/cache`, { recursive: true });
  await recalled(box, "walrus");
  assert.deepEqual(indexFiles(box), appended);
});
