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

export const Think = ({ directory }) => {
  // With the plugin both in the project and for the user, one copy is enough.
  const loaded = globalThis[Symbol.for("think.plugins")] ??= new Map();
  if ((loaded.get(directory) ?? import.meta.url) !== import.meta.url) return Promise.resolve({});
  loaded.set(directory, import.meta.url);

  /** By session. A brief stays the same until the next compaction, so that the prompt can be cached. */
  const briefs = new Map();
  const ask = (session_id, source) =>
    askHook({ hook_event_name: "OpenCodeSessionStart", session_id, source, cwd: directory });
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
    async "experimental.chat.system.transform"({ sessionID }, output) {
      if (!sessionID) return;
      // The system prompt is not saved, so a session that this process has not seen starts afresh.
      if (!briefs.has(sessionID)) briefs.set(sessionID, ask(sessionID, "startup"));
      const brief = await briefs.get(sessionID);
      if (brief) output.system.push(brief);
    },
  });
};
