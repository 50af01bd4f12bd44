/** Small transcripts of situations that are easy to misread. `cases.json` says what each must show. */
import assert from "node:assert/strict";
import { basename, dirname, join } from "node:path";
import { filesUnder, fixture, scenario } from "../support/sandbox.ts";
import { hookSays } from "../support/transcripts.ts";

const CASES = JSON.parse(Deno.readTextFileSync(fixture("transcripts/cases.json")));

/** How each thing must be put, beyond the words that must be there. */
const WORDING = {
  "05": /\(asked "Until when may a customer cancel\?"\) "Until it is packed"/,
  "06":
    /^(?![^]*Work out how)[^]*\(asked "Which period does a file cover\?"\) "one file per tax quarter"/,
  "07":
    /\(refusing "a plan"\) "Past totals[^]*\(refusing "npm run db:reset"\)[^]*Approved plan\n- Add a refund_ledger/,
  "08": /Approved plan\n- Add a stock_hold/,
  "09": /^(?![^]*Resize banner)[^]*Still running\n- subagent ab6ad1b413617d0ec: "Audit/,
  "10": /^(?![^]*Still running)[^]*Failing\n- `npm run test:browser`: exit 137/,
  "14": /Failing\n- `cargo test -p receipts`: exit 101/,
  "15": /^(?![^]*Still running)/,
  "16": /"\/fix-issue the tax[^]*"\/compact keep/,
  "17-claude-last-request-answered": /^(?![^]*last request)/,
  "17-claude-last-request-unanswered": /not answered yet\n- "Also hide/,
  "18": /^(?![^]*"A\.")/,
  "22": /^(?![^]*emitted)/,
  "26": /`npm test -- currency` \(run by the user\): no exit code, output "not ok 3/,
  "28": /^(?![^]*user's words)[^]*Approved plan\n- Add a price_history/,
  "29": /^(?![^]*Failing)[^]*hides its exit code, output "not ok 7/,
};

/** Copies the transcript to where its host keeps it, and returns that path. */
function place(box, { host, transcript }) {
  const source = fixture(`transcripts/${transcript}`);
  const path = join(
    box.home,
    {
      claude: `.claude/projects/shop/${basename(transcript)}`,
      codex: `.codex/sessions/2026/11/19/rollout-${transcript}`,
      gemini: `.gemini/tmp/shop/chats/session-${transcript}`,
      copilot: ".copilot/session-state/s/events.jsonl",
    }[host],
  );
  box.write(path, Deno.readFileSync(source));
  for (
    const [name, text] of transcript.includes("/")
      ? Object.entries(filesUnder(dirname(source)))
      : []
  ) {
    box.write(join(dirname(path), name), text);
  }
  return path;
}

async function briefOf(box, sample) {
  const transcript_path = place(box, sample).replace(/\.zst$/, "");
  if (sample.host === "copilot") {
    const input = JSON.stringify({ sessionId: "s", cwd: box.project, toolName: "bash" });
    return (await box.json("hook", { input })).additionalContext;
  }
  if (!sample.transcript.endsWith(".zst")) return hookSays(box, { transcript_path });
  box.now = () => new Date("2020-01-01");
  const { chain } = await box.quick("new", "Renumber the orders", { env: { THINK_SESSION: "s" } });
  await hookSays(box, { transcript_path, source: "startup" });
  return box.text("use", chain, { env: { THINK_SESSION: "later" } });
}

for (const sample of CASES) {
  scenario(`${sample.name}: ${sample.should}`, async (box) => {
    const brief = await briefOf(box, sample);
    for (const words of sample.must) assert.ok(brief.includes(words), `lacks ${words}\n${brief}`);
    for (const words of sample.must_not) {
      assert.ok(!brief.includes(words), `has ${words}\n${brief}`);
    }
    assert.match(brief, WORDING[sample.name] ?? WORDING[sample.name.slice(0, 2)] ?? /transcript/);
  });
}
