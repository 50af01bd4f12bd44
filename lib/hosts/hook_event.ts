/**
 * A host's hook events in terms that belong to no host. Payloads are checked by hand: every session
 * and every prompt waits for the hook, and loading zod would add a seventh to its start-up.
 */
import { isRecord } from "../base/json.ts";
import type { Context } from "../platform/context.ts";
import type { Workspace } from "../store/workspace.ts";

export interface HookEvent {
  type:
    | "start"
    | "subagentStart"
    | "subagentStop"
    | "prompt"
    | "beforeCommand"
    | "afterTool"
    | "beforeCompaction";
  /** The host's own name for it. */
  name: string;
  session: string | undefined;
  /** Set inside a subagent, which has its parent's session id. */
  subagent?: string;
  cwd: string;
  transcript?: string;
  /** The session's records, from a host that has no transcript file. */
  records?: Record<string, unknown>[];
  /** For a start: `startup`, `resume`, `clear`, `compact` or `fork`. */
  source?: string;
  /** The prompt, the command, or a subagent's last message. */
  text?: string;
  /** For a subagent's end: it has a type, which the host's own summariser mostly lacks. */
  isNamedAgent?: boolean;
  /** The tool that is about to run, and all its arguments. */
  tool?: string;
  input?: unknown;
}

export interface HostHooks {
  /** By something that only this host sends, and never by a field that another host might gain. */
  recognises?(payload: Record<string, unknown>, context: Context): boolean;
  /** `undefined` for an event that we do not answer. */
  read(payload: Record<string, unknown>, context: Context): HookEvent | undefined;
  /** What to print so that `text` reaches the model: JSON, or a string as it is. */
  reply(event: HookEvent, text: string): object | string;
  /** It shows a reply's `systemMessage` to the person, and not to the model. */
  showsMessages?: true;
  /** Matches the transcript's line for a compaction. */
  compaction?: RegExp;
  /** No event follows a compaction, so each prompt and tool call must look for one. */
  compactsSilently?: true;
  /** At the start that follows a compaction, the new summary is not in the transcript yet. */
  writesSummaryLate?: true;
  /**
   * For a host whose summary cannot be steered: how near it is to compacting, from 0 to 1, given the
   * transcript's end and how many bytes have been written since the last compaction.
   */
  fullness?(end: string, windowBytes: number, context: Context): number;
  /** Whether a start for a compaction is about to follow this one. `rest` is the transcript's end. */
  isAboutToRecover?(rest: string): boolean;
  /** The id of the session that this one was forked from. */
  forkedFrom?(event: HookEvent): string | undefined;
  /** What the model would otherwise not be told of the skill. */
  introduction?(event: HookEvent, workspace: Workspace, isPlugin: boolean): string | undefined;
  /** Whether two of our entries in its settings will both be run. */
  isRegisteredTwice?(workspace: Workspace): boolean;
  /** Returns the command to run in its place, if it is to change. */
  beforeCommand?(event: HookEvent, context: Context): Promise<string | undefined>;
}

export function stringField(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** The payload that Claude Code set the pattern for. `types` are the events to answer, by name. */
export function readCommonPayload(
  payload: Record<string, unknown>,
  types: Record<string, HookEvent["type"]>,
): HookEvent | undefined {
  const { hook_event_name: name, session_id: session } = payload;
  const cwd = stringField(payload.cwd);
  const type = typeof name === "string" && Object.hasOwn(types, name) ? types[name] : undefined;

  if (!type || typeof session !== "string" || !cwd) return undefined;
  return {
    type,
    name: String(name),
    session: session.trim() || undefined,
    cwd,
    transcript: stringField(payload.transcript_path),
    source: stringField(payload.source),
    subagent: stringField(payload.agent_id),
    tool: stringField(payload.tool_name),
    input: payload.tool_input,
    text: stringField(
      payload.prompt ?? (isRecord(payload.tool_input) && payload.tool_input.command),
    ),
  };
}

export const START_AND_PROMPT = { SessionStart: "start", UserPromptSubmit: "prompt" } as const;

/** Codex rejects any key that it does not know. */
export function commonReply({ name }: HookEvent, additionalContext: string): object {
  return { hookSpecificOutput: { hookEventName: name, additionalContext } };
}

/** The number in the last match of a pattern with one group, or `NaN`. */
export function lastNumberIn(text: string, pattern: RegExp): number {
  return Number([...text.matchAll(pattern)].at(-1)?.[1]);
}
