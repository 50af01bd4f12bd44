/** The wire, against the specification, and wording for a client with no shell. */
import assert from "node:assert/strict";
import { connect } from "../support/mcp.ts";
import { jsonLines, scenario } from "../support/sandbox.ts";
import { asLines } from "../support/transcripts.ts";

const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });

async function exchange(box, protocolVersion, ...messages) {
  const opening = request(0, "initialize", {
    protocolVersion,
    capabilities: {},
    clientInfo: { name: "t", version: "1" },
  });
  const input = asLines(opening) +
    messages.map((message) => JSON.stringify(message) + "\n").join("");
  return jsonLines(await box.text("mcp", { input })).filter(({ id }) => id !== 0);
}

scenario(
  "null is absent, a batch gets a batch, and errors have the specified shape",
  async (box) => {
    const thought = { name: "sequentialthinking", arguments: { thought: "x" }, _meta: null };
    const [batch] = await exchange(box, "2025-03-26", [
      request(1, "tools/list", null),
      { jsonrpc: "2.0", method: "notifications/initialized", params: null },
      request(2, "tools/call", thought),
      request(3, "tools/call", { name: "resumeThinking", arguments: null }),
    ]);
    assert.deepEqual(
      batch.map(({ id, result }) => [id, result !== undefined && !result.isError]).sort(),
      [[1, true], [2, true], [3, true]],
    );
    const answers = await exchange(
      box,
      "2025-11-25",
      7,
      request(1, "resources/read", { uri: "thoughts://nothing" }),
    );
    assert.deepEqual(answers.map((answer) => ["id" in answer, answer.error.code]), [
      [false, -32600],
      [true, -32002],
    ]);
  },
);

scenario("a client's words are quoted as they are, and it is sent to no shell", async (box) => {
  const goal = "Why does `think new` crash?";
  box.now = () => new Date(Date.now() - 7 * 3600_000);
  const { chain } = await box.quick("new", goal);
  const { chain: other } = await box.quick("new", "other");
  await using mcp = await connect(box);
  assert.ok((await mcp.think("x", 1, { chain })).warning.includes(goal));
  await mcp.fails("resumeThinking", { chain: "bbbbbb" }, /^(?![^]*`think )/);
  await using pinned = await connect(box, { args: ["--chain", chain] });
  assert.match(
    await pinned.text("resumeThinking", { chain: other }),
    new RegExp(`${other}.*pinned|pinned.*${other}`),
  );
});

scenario("Codex's thread id is the session", async (box) => {
  await using mcp = await connect(box);
  await mcp.client.callTool({
    name: "sequentialthinking",
    arguments: { thought: "Mine." },
    _meta: { threadId: "t" },
  });
  assert.match(await box.text("resume", { env: { CODEX_THREAD_ID: "t" } }), /own notes[^]*#1 Mine/);
});
