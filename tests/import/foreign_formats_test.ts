/** Imports keep what their source knew. */
import assert from "node:assert/strict";
import { jsonLines, scenario } from "../support/sandbox.ts";
import { asLines, claudeRecords, codexRecords } from "../support/transcripts.ts";

async function stepsOf(box, content) {
  const acks = jsonLines(await box.text("import", "-", { input: content }));
  const chains = await Promise.all(
    acks.map(({ chain }) => box.quick("show", "--json", "--chain", chain)),
  );
  return chains.flatMap(({ steps }) => steps);
}

scenario(
  "each of Thoughtbox's exports gives its kinds, its branches and its revisions",
  async (box) => {
    const at = (second) => `2026-03-04T14:05:0${second}.000Z`;
    const [one, side, two, three] = [
      { thought: "We chose.", thoughtNumber: 1, thoughtType: "decision_frame" },
      { thought: "Aside.", thoughtNumber: 2, branchId: "alt", branchFromThought: 1 },
      { thought: "So far.", thoughtNumber: 2, thoughtType: "belief_snapshot" },
      { thought: "Anew.", thoughtNumber: 3, isRevision: true, revisesThought: 2 },
    ].map((thought, index) => ({ ...thought, timestamp: at(index) }));
    const forWeb = ({ thought, timestamp, thoughtType = "reasoning", ...rest }) => (
      {
        rawThought: thought,
        timestampISO: timestamp,
        displayType: thoughtType,
        relativeTimeLabel: "now",
        ...rest,
      }
    );
    const documents = [
      { thoughts: [one, two, three], branches: { alt: [side] } },
      { thoughts: [one, side, two, three], branches: { alt: { thoughts: [side] } } },
      { version: "1.0", nodes: [one, two, three, side].map((data) => ({ data })) },
      { exportFormat: "thoughtbox-session-v1", thoughts: [one, side, two, three].map(forWeb) },
    ];
    for (const [index, document] of documents.entries()) {
      const text = JSON.stringify({ session: { title: "Title" }, ...document }).replaceAll(
        "2026",
        `${2020 + index}`,
      );
      assert.deepEqual(
        (await stepsOf(box, text)).map((
          { text, kind, summary, branch, revises },
        ) => [text, kind ?? summary ?? branch ?? revises]),
        [["We chose.", "decision"], ["Aside.", "alt"], ["So far.", true], ["Anew.", 3]],
      );
    }
  },
);

scenario("thinking calls come from both hosts' transcripts, each once", async (box) => {
  const { start, record, item } = codexRecords(box.project);
  const input = (n) => ({ thought: `Thought ${n}`, thought_number: n });
  const ended = (call_id, n, result) =>
    record("event_msg", {
      type: "mcp_tool_call_end",
      call_id,
      invocation: { tool: "sequentialthinking", arguments: input(n) },
      result,
    });
  const rollout = asLines(
    start,
    record("response_item", {
      type: "function_call",
      name: "mcp__seq__sequentialthinking",
      call_id: "a",
      arguments: JSON.stringify(input(1)),
    }),
    ended("a", 1, { Ok: { content: [] } }),
    ended("failed", 2, { Err: "timeout" }),
    item({
      type: "McpToolCall",
      id: "b",
      tool: "process_thought",
      status: "completed",
      arguments: input(2),
    }),
    item({
      type: "McpToolCall",
      id: "c",
      tool: "search",
      status: "completed",
      arguments: input(9),
    }),
  );
  const { tool } = claudeRecords(box.project);
  const transcript = asLines(
    tool("mcp__a__sequentialthinking_tools", input(1)),
    tool("mcp__b__process_thought", input(2)),
  );
  for (const content of [rollout, transcript]) {
    assert.deepEqual((await stepsOf(box, content)).map(({ text }) => text), [
      "Thought 1",
      "Thought 2",
    ]);
  }
  assert.match((await box.run(["import", "."])).stderr, /looked for \.json, \.jsonl/);
});
