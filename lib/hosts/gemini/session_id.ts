/**
 * Gemini CLI tells its hooks the session's id, and not its shell commands. So the hook notes each
 * `think` command that a session is about to run, and the `think` in that shell finds itself among the notes.
 */
import { digest } from "../../base/hash.ts";
import { isRecord, parseJson } from "../../base/json.ts";
import { DAY, MIB, MINUTE } from "../../base/limits.ts";
import type { Context, SessionId } from "../../platform/context.ts";
import { join } from "../../platform/path.ts";
import {
  ignoringErrors,
  namesIn,
  readSmallText,
  removeFile,
  replaceLightly,
} from "../../store/files.ts";
import { stateFolder } from "../../store/places.ts";
import { sessionKey } from "../../store/sessions.ts";

const KEPT_MS = DAY;

/** Quoting aside, a command line holds its arguments. Only digests are stored. */
function wordsOf(text: string): string[] {
  return [...new Set(text.slice(0, 4000).match(/[\w\x80-\uffff]+/g))].map((word) =>
    digest(word).slice(0, 6)
  );
}

function callsFolder(context: Pick<Context, "env">): string | undefined {
  const state = stateFolder(context);
  return state && join(state, "gemini-calls");
}

export function noteGeminiCommand(context: Context, id: string, command: string): void {
  const folder = callsFolder(context);
  if (!folder) return;
  const at = context.now().getTime();
  replaceLightly(join(folder, sessionKey(id)), JSON.stringify({ id, at, words: wordsOf(command) }));
  for (const path of namesIn(folder).map((name) => join(folder, name))) {
    ignoringErrors(() => at - Number(Deno.statSync(path).mtime) > KEPT_MS && removeFile(path));
  }
}

/** The session whose noted command is most like these arguments, and of those the latest. */
export function geminiSession(env: Context["env"], args: readonly string[]): SessionId | undefined {
  // An MCP server has the variable too, and outlives any one command.
  const folder = env("GEMINI_CLI") && args[0] !== "mcp" ? callsFolder({ env }) : undefined;
  if (!folder) return undefined;
  const own = wordsOf(args.join(" ").slice(0, 1000));
  const calls = (ignoringErrors(() => namesIn(folder)) ?? []).flatMap((name) => {
    const call = parseJson(ignoringErrors(() => readSmallText(join(folder, name), MIB)) ?? "");
    if (!isRecord(call) || typeof call.id !== "string") return [];
    const isMatch = own.every((word) => Array.isArray(call.words) && call.words.includes(word));
    return [{ id: call.id, at: Number(call.at), isMatch }];
  }).sort((a, b) => b.at - a.at);
  // An older session's last command may happen to be the same, so a match must be about as recent.
  const call = calls.find(({ isMatch, at }) => isMatch && (calls[0]?.at ?? 0) - at < 5 * MINUTE) ??
    calls[0];
  return call && { variable: "Gemini CLI's hook", id: call.id };
}
