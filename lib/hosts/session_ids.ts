/** The hosts' session ids in a command's environment. Every command loads this, so it is kept apart. */
import type { Context, SessionId } from "../platform/context.ts";
import { CLAUDE_SESSION } from "./claude/session.ts";
import { CODEX_SESSION } from "./codex/session.ts";
import { COPILOT_SESSION } from "./copilot/session.ts";
import { CURSOR_SESSION } from "./cursor/session.ts";
import { geminiSession } from "./gemini/session.ts";
import { OPENCODE_SESSION } from "./opencode/session.ts";

/** In the order that counts when no hook has seen any of them start. */
const VARIABLES = [
  CODEX_SESSION,
  CLAUDE_SESSION,
  COPILOT_SESSION,
  CURSOR_SESSION,
  OPENCODE_SESSION,
];

export function sessionIdsIn(env: Context["env"], args: readonly string[]): SessionId[] {
  return VARIABLES.map((variable) => ({ variable, id: env(variable)?.trim() ?? "" })).filter((
    { id },
  ) => id !== "").concat(geminiSession(env, args));
}
