// Written by `think setup opencode`, which also removes it.
// It keeps think's brief in the system prompt after compaction, in OpenCode 1 and 2.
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

const OUTPUT_END_CHARACTERS = 6000;

/** Whole lines, since a secret that is cut in two could not be masked. */
function endsOf(output) {
  if (output.length <= 2 * OUTPUT_END_CHARACTERS) return output;
  const start = output.slice(0, OUTPUT_END_CHARACTERS).split("\n").slice(0, -1);
  return [...start, ...output.slice(-OUTPUT_END_CHARACTERS).split("\n").slice(1)].join("\n");
}

/** Of a tool's call, only what says what it did: whole files and images would swamp the hook. */
function slim({ type, text, synthetic, ignored, tool, callID, state }) {
  if (type !== "tool") {
    return { type, text: type === "text" ? text : undefined, synthetic, ignored };
  }
  const { status, error, input = {}, metadata = {}, output = "" } = state;
  return {
    type,
    tool,
    callID,
    state: {
      status,
      error,
      input: { ...input, content: undefined, oldString: undefined, newString: undefined },
      metadata: { exit: metadata.exit, answers: metadata.answers, sessionId: metadata.sessionId },
      output: tool === "bash" || tool === "shell" ? endsOf(output) : undefined,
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

/** With the plugin both in the project and for the user, one copy is enough. */
function isSecondCopy(directory) {
  const loaded = globalThis[Symbol.for("think.plugins")] ??= new Map();
  if (!loaded.has(directory)) loaded.set(directory, import.meta.url);
  return loaded.get(directory) !== import.meta.url;
}

/** The system prompt is not saved, so a session that this process has not seen starts afresh. */
function askForBrief(session_id, cwd, messages) {
  const hasCompacted = messages.some(({ info, subagent }) => info.summary && !subagent);
  const start = hasCompacted ? { source: "compact", messages } : { source: "startup" };
  return askHook({ hook_event_name: "OpenCodeSessionStart", session_id, cwd, ...start });
}

function askForNotesRequest(session_id, cwd) {
  return askHook({ hook_event_name: "OpenCodeCompacting", session_id, cwd });
}

/** For OpenCode 1. */
function server({ client, directory }) {
  if (isSecondCopy(directory)) return Promise.resolve({});
  /** By session. A brief stays the same until the next compaction, so that the prompt can be cached. */
  const briefs = new Map();
  async function ask(id) {
    return askForBrief(id, directory, await messagesOf(client, id).catch(() => []));
  }
  return Promise.resolve({
    "shell.env"({ sessionID }, output) {
      if (sessionID) output.env.OPENCODE_SESSION_ID = sessionID;
    },
    event({ event: { type, properties } }) {
      if (type === "session.compacted") briefs.set(properties.sessionID, ask(properties.sessionID));
      if (type === "session.deleted") briefs.delete(properties.info?.id);
    },
    async "experimental.session.compacting"({ sessionID }, output) {
      const request = await askForNotesRequest(sessionID, directory);
      if (request) output.context.push(request);
    },
    async "experimental.chat.system.transform"({ sessionID }, output) {
      if (!sessionID) return;
      if (!briefs.has(sessionID)) briefs.set(sessionID, ask(sessionID));
      const brief = await briefs.get(sessionID);
      if (brief) output.system.push(brief);
    },
  });
}

function asFirstVersionPart({ type, text, id, name, state }) {
  if (type !== "tool") return slim({ type, text });
  const output = (state.content ?? []).map((part) => part.text ?? "").join("\n");
  return slim({
    type,
    tool: name,
    callID: id,
    state: { ...state, error: state.error?.message, output },
  });
}

/** A message of OpenCode 2 in the shape of OpenCode 1, or nothing if it is the host's own. */
function asFirstVersion({ id, type, status, time, text, summary, content, finish }) {
  const isSummary = type === "compaction" && status === "completed";
  if (type !== "user" && type !== "assistant" && !isSummary) return [];
  const info = { id, role: type, summary: isSummary, time, finish };
  return {
    info,
    parts: (content ?? [{ type: "text", text: text ?? summary }]).map(asFirstVersionPart),
  };
}

/** For OpenCode 2, which shows a plugin no message from before the last compaction. Its storage keeps those. */
async function setup({ location: { directory }, session, storage, event }) {
  if (isSecondCopy(directory)) return;
  const briefs = new Map();
  async function messagesSoFar(sessionID) {
    const latest = (await session.context({ sessionID })).flatMap(asFirstVersion);
    const ids = new Set(latest.map(({ info }) => info.id));
    const earlier = await storage.get(sessionID) ?? [];
    return [...earlier.filter(({ info }) => !ids.has(info.id)), ...latest];
  }
  await session.hook("compaction", async ({ sessionID, system }) => {
    briefs.delete(sessionID);
    const text = await askForNotesRequest(sessionID, directory);
    // No request comes if the user has turned off the reading of transcripts.
    if (!text) return;
    // A message would not do, since the latest ones are left out of the summary's request.
    system.push({ type: "text", text });
    const kept = await messagesSoFar(sessionID).catch(() => undefined);
    if (kept) await storage.set(sessionID, JSON.parse(JSON.stringify(kept))).catch(() => {});
  });
  await session.hook("context", async ({ sessionID, system }) => {
    if (!briefs.has(sessionID)) {
      const reading = messagesSoFar(sessionID).catch(() => []);
      briefs.set(
        sessionID,
        reading.then((messages) => askForBrief(sessionID, directory, messages)),
      );
    }
    const text = await briefs.get(sessionID);
    if (text) system.push({ type: "text", text });
  });
  const stop = new AbortController();
  async function followDeletions() {
    for await (const { type, data } of event.subscribe({ signal: stop.signal })) {
      if (type !== "session.deleted") continue;
      briefs.delete(data.sessionID);
      await storage.remove(data.sessionID);
    }
  }
  followDeletions().catch(() => {});
  return () => stop.abort();
}

export default { id: "think", server, setup };
