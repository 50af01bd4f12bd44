/** Real SDK clients, connected to `think mcp` or to the official server. */
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { THINK } from "./sandbox.ts";

export async function connect(
  box,
  { args = [], env, old = false, program = [...THINK, "mcp"], options } = {},
) {
  const [command, ...rest] = [...program, ...args];
  const transport = new (old ? OldTransport : StdioClientTransport)({
    command,
    args: rest,
    cwd: box.project,
    env: box.envWith(env),
    stderr: "ignore",
  });
  const client = new (old ? OldClient : Client)({ name: "test", version: "1" }, options);
  await client.connect(transport);
  const raw = (name, input = {}) => client.callTool({ name, arguments: input });
  const text = async (name, input) => {
    const result = await raw(name, input);
    assert.ok(!result.isError, result.content[0].text);
    assert.equal(result.content.length, 1);
    return result.content[0].text;
  };
  const call = async (name, input) => JSON.parse(await text(name, input));
  return {
    client,
    raw,
    text,
    call,
    think: (thought, thoughtNumber, more = {}) =>
      call("sequentialthinking", { thought, thoughtNumber, ...more }),
    read: async (uri) => JSON.parse((await client.readResource({ uri })).contents[0].text),
    async fails(name, input, cause) {
      const result = await raw(name, input);
      assert.equal(result.isError, true);
      assert.match(result.content[0].text, cause);
      assert.match(result.content[0].text, /\nhint: ./);
    },
    async kill() {
      const closed = new Promise((resolve) => client.onclose = resolve);
      Deno.kill(transport.pid, "SIGKILL");
      await closed;
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}
