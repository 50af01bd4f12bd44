// Written by `think setup opencode`, which also removes it.
// It gives each session its id, and keeps think's brief in the system prompt after compaction.
import { execFile } from "node:child_process";

const [program, ...words] = ["think", "hook"];

function askHook(payload) {
  return new Promise((resolve) => {
    const child = execFile(program, words, { timeout: 10_000 }, (_error, stdout) => {
      try {
        resolve(JSON.parse(stdout).additionalContext);
      } catch {
        resolve(undefined);
      }
    });
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  }).catch(() => undefined);
}

/** Of a tool's call, only what says what it did: whole files and images would swamp the hook. */
function slim({ type, text, synthetic, ignored, tool, callID, state }) {
  if (type !== "tool") {
    return { type, text: type === "text" ? text : undefined, synthetic, ignored };
  }
  const { status, error, input = {}, metadata = {}, output = "" } = state;
  const ends = output.length > 12_000 ? `${output.slice(0, 6000)}\n${output.slice(-6000)}` : output;
  return {
    type,
    tool,
    callID,
    state: {
      status,
      error,
      input: { ...input, content: undefined, oldString: undefined, newString: undefined },
      metadata: { exit: metadata.exit, answers: metadata.answers, sessionId: metadata.sessionId },
      output: tool === "bash" ? ends : undefined,
    },
  };
}

/** A session's messages up to where it was reverted, each followed by those of its subagents. */
async function messagesOf(client, id, subagent) {
  const request = { path: { id } };
  const [session, { data = [] }] = await Promise.all([
    client.session.get(request),
    client.session.messages(request),
  ]);
  const undone = data.findIndex(({ info }) => info.id === session.data?.revert?.messageID);
  const messages = [];
  for (
    const { info: { role, summary, time, path, finish, error }, parts } of undone < 0
      ? data
      : data.slice(0, undone)
  ) {
    const info = { role, summary: summary === true, time, path, finish, error: Boolean(error) };
    messages.push({ info, parts: parts.map(slim), subagent });
    for (const { tool, state } of subagent ? [] : parts) {
      const child = tool === "task" && state.metadata?.sessionId;
      if (child) messages.push(...await messagesOf(client, child, child));
    }
  }
  return messages;
}

export const Think = ({ client, directory }) => {
  // With the plugin both in the project and for the user, one copy is enough.
  const loaded = globalThis[Symbol.for("think.plugins")] ??= new Map();
  if ((loaded.get(directory) ?? import.meta.url) !== import.meta.url) return Promise.resolve({});
  loaded.set(directory, import.meta.url);

  /** By session. A brief stays the same until the next compaction, so that the prompt can be cached. */
  const briefs = new Map();
  async function ask(session_id, source) {
    const messages = await messagesOf(client, session_id).catch(() => []);
    const hasCompacted = messages.some(({ info, subagent }) => info.summary && !subagent);
    return askHook({
      hook_event_name: "OpenCodeSessionStart",
      session_id,
      cwd: directory,
      ...hasCompacted ? { source: "compact", messages } : { source },
    });
  }
  return Promise.resolve({
    "shell.env"({ sessionID }, output) {
      if (sessionID) output.env.OPENCODE_SESSION_ID = sessionID;
    },
    event({ event: { type, properties } }) {
      if (type === "session.compacted") {
        briefs.set(properties.sessionID, ask(properties.sessionID, "compact"));
      }
      if (type === "session.deleted") briefs.delete(properties.info?.id);
    },
    async "experimental.session.compacting"({ sessionID }, output) {
      const request = await askHook({
        hook_event_name: "OpenCodeCompacting",
        session_id: sessionID,
        cwd: directory,
      });
      if (request) output.context.push(request);
    },
    async "experimental.chat.system.transform"({ sessionID }, output) {
      if (!sessionID) return;
      // The system prompt is not saved, so a session that this process has not seen starts afresh.
      if (!briefs.has(sessionID)) briefs.set(sessionID, ask(sessionID, "startup"));
      const brief = await briefs.get(sessionID);
      if (brief) output.system.push(brief);
    },
  });
};
