/** One connection may carry several conversations, and outlive a session. */

import assert from "node:assert/strict";
import { connect } from "../support/mcp.ts";
import { scenario } from "../support/sandbox.ts";
import { hookSays } from "../support/transcripts.ts";

const thought = (text, thoughtNumber, totalThoughts, chain) => ({
  thought: text,
  thoughtNumber,
  totalThoughts,
  nextThoughtNeeded: true,
  chain,
});
const env = { CLAUDE_CODE_SESSION_ID: "s" };

scenario(
  "two conversations are told apart by what their calls carry, or else asked",
  async (box) => {
    await using mcp = await connect(box);
    const send = async (...call) =>
      JSON.parse(await mcp.text("sequentialthinking", thought(...call))).chain;
    const [a, b] = [await send("A1", 1, 5), await send("B1", 1, 8)];
    assert.deepEqual([await send("A2", 2, 5), await send("B2", 2, 8)], [a, b]);
    const unclear = await mcp.client.callTool({
      name: "sequentialthinking",
      arguments: thought("A3", 3, 6),
    });
    assert.ok(unclear.isError);
    assert.match(unclear.content[0].text, new RegExp(`${b} \\("B1"\\) or ${a}[^]*\`chain\``));
    assert.deepEqual([await send("A3", 3, 6, a), await send("B3", 3, 9)], [a, b]);
  },
);

scenario(
  "a new thought 1 has a tree of its own, unless a call names a thought of the earlier one",
  async (box) => {
    await using mcp = await connect(box);
    const call = async (name, input) => JSON.parse(await mcp.text(name, input)).chain;
    const earlier = await call("addFractalThought", { thought: "Old plan", thoughtId: "old" });
    await call("sequentialthinking", thought("Aside", 1, 2));
    assert.equal(
      await call("addFractalThought", { thought: "Old part", parentId: "old" }),
      earlier,
    );
    const fresh = await call("sequentialthinking", thought("New task", 1, 2));
    assert.notEqual(fresh, earlier);
    assert.equal(await call("addFractalThought", { thought: "New plan" }), fresh);
  },
);

scenario(
  "a thought 1 leaves the shell's chain current, and after /clear the server is the new session's",
  async (box) => {
    const { chain } = await box.json("new", "From the shell", { env });
    await using mcp = await connect(box, { env });
    await mcp.text("sequentialthinking", thought("Over MCP", 1, 2));
    assert.equal((await box.json("add", "Still here.", { env })).chain, chain);
    await hookSays(box, { source: "clear", session_id: "cleared" });
    await mcp.text("sequentialthinking", thought("After the clear", 1, 2));
    assert.match(
      await hookSays(box, { session_id: "cleared" }),
      /own notes[^]*Goal: After the clear/,
    );
  },
);
