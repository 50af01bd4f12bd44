/** The brief quotes all that a person typed, and nothing else as theirs. */
import { scenario } from "../support/sandbox.ts";
import {
  assertShows,
  briefOfRecords,
  claudeRecords,
  codexRecords,
} from "../support/transcripts.ts";

scenario("an instruction in any language is kept while there is room", async (box) => {
  const { user, reply } = claudeRecords(box.project);
  const said = [
    "Look at the checkout page.",
    "本番のデータベースには触らないでください。",
    "Bitte niemals direkt auf main pushen.",
    "Никогда не удаляй миграции.",
    ...["header", "footer", "basket", "logo"].map((part) => `Now tidy the ${part} a little.`),
  ];
  assertShows(
    await briefOfRecords(box, said.flatMap((text) => [user(text), reply("Done.")])),
    said,
  );
});

scenario("what the host put in its queue is not the user's", async (box) => {
  const { user, reply } = claudeRecords(box.project);
  const queued = (content) => [
    { type: "queue-operation", operation: "enqueue", content },
    { type: "queue-operation", operation: "remove" },
  ];
  const brief = await briefOfRecords(
    box,
    user("Speed up the product page.", { version: "2.1.42" }),
    reply("Working on it."),
    queued("Please do not amend commits."),
    queued('{"task_id":"b1","task_type":"local_bash"}'),
    queued("<bash-notification>\n<shell-id>b1</shell-id>\n</bash-notification>\nRead the file."),
    queued("/exit"),
  );
  assertShows(brief, ['last request, not answered yet\n- "Please do not amend'], [
    "task_id",
    "shell-id",
    "/exit",
  ]);
});

scenario("a headless run's prompts are not called the user's", async (box) => {
  const [claude, codex] = [claudeRecords(box.project), codexRecords(box.project)];
  const prompt = "Write a commit message for this diff.";
  for (
    const records of [
      [claude.user(prompt, { entrypoint: "sdk-cli" }), claude.reply("Done.")],
      [
        codex.record("session_meta", { id: "s", cwd: box.project, source: "exec" }),
        codex.user(prompt),
      ],
    ]
  ) assertShows(await briefOfRecords(box, records), ["headless run's", prompt], ["user's"]);
});

scenario("a plan is given in its own sentences, not as a run of headings", async (box) => {
  const planContent =
    "# Refunds\n\n## Goal\nKeep refunds in a ledger.\n\n## Files\n### Step 1\nAdd the table.\n## Risks\n";
  const brief = await briefOfRecords(box, claudeRecords(box.project).user("Go.", { planContent }));
  assertShows(brief, ["- Refunds: Keep refunds in a ledger.  Add the table.\n"], [
    "Files",
    "Risks",
  ]);
});

scenario("the tags that Codex puts around an image are not the user's", async (box) => {
  const { start, record } = codexRecords(box.project);
  const content = ["<image name=[Image #1]>", "</image>", "Match this design."].map((text) => ({
    text,
  }));
  const brief = await briefOfRecords(
    box,
    start,
    record("response_item", { role: "user", content }),
  );
  assertShows(brief, ["Match this design."], ["image"]);
});
