import { MIB } from "../../base/limits.ts";
import type { Context } from "../../platform/context.ts";
import { join } from "../../platform/path.ts";
import { INSTRUCTION, INSTRUCTION_MARK } from "../../settings/instruction.ts";
import { exists, ignoringErrors, readEdge, readSmallText } from "../../store/files.ts";
import { folderNamedBy } from "../../store/places.ts";
import {
  commonReply,
  type HookEvent,
  type HostHooks,
  lastNumberIn,
  readCommonPayload,
  START_AND_PROMPT,
} from "../hook_event.ts";

export function codexFolder(context: Context): string {
  return folderNamedBy(context, "CODEX_HOME", ".codex");
}

function mentions(path: string, pattern: RegExp): boolean {
  return pattern.test(ignoringErrors(() => readSmallText(path, MIB)) ?? "");
}

export const CODEX_EVENTS = {
  ...START_AND_PROMPT,
  SubagentStart: "subagentStart",
  PostToolUse: "afterTool",
} as const;

export const codexHooks: HostHooks = {
  // With `--ephemeral` it has no transcript, but it names its model in every payload.
  recognises: ({ transcript_path: path, model }) =>
    (path === null && model !== undefined) || /rollout-[^/\\]*$/.test(String(path)),
  read(payload): HookEvent | undefined {
    const event = readCommonPayload(payload, CODEX_EVENTS);
    // A subagent is a thread of its own, and its shell has that id.
    return event && { ...event, session: event.subagent ?? event.session, subagent: undefined };
  },
  reply: commonReply,
  showsMessages: true,
  compaction: /"type": ?"compacted"/g,

  /** It compacts at nine tenths of the window, or at the user's own limit. */
  fullness(end, _bytes, context): number {
    const config =
      ignoringErrors(() => readSmallText(join(codexFolder(context), "config.toml"), MIB)) ?? "";
    const chosen = Number(
      /^\s*model_auto_compact_token_limit\s*=\s*([\d_]+)/m.exec(config)?.[1]?.replaceAll("_", ""),
    );
    const window = lastNumberIn(end, /"model_context_window": ?(\d+)/g);
    const used = lastNumberIn(end, /"last_token_usage": ?\{[^{}]*"total_tokens": ?(\d+)/g);
    return used / Math.min(chosen || Infinity, 0.9 * window || Infinity);
  },
  /** A resumed turn that had to compact first gets both starts, one after the other. */
  isAboutToRecover(rest): boolean {
    const turn = rest.slice(rest.lastIndexOf('"task_started"'));
    return turn.includes('"type":"compacted"') &&
      !/"(?:task_complete|turn_aborted|user_message|UserMessage)"/.test(turn);
  },

  forkedFrom: ({ transcript }) =>
    /"forked_from_id": ?"([^"]+)"/.exec(
      transcript && ignoringErrors(() => readEdge(transcript, "start", 4096)) || "",
    )?.[1],

  /** Codex shows the model a skill's name only. Where setup could write no line to say more, this does. */
  introduction({ source }, { context, places: { checkout = "" } }, isPlugin): string | undefined {
    if (source === "resume" || source === "fork") return undefined;
    const hasSkill = isPlugin || exists(join(checkout, ".agents", "skills", "think"));
    const files = [codexFolder(context), checkout].flatMap((folder) =>
      CODEX_INSTRUCTIONS.map((name) => join(folder, name))
    );
    return hasSkill && !files.some((path) => mentions(path, new RegExp(INSTRUCTION_MARK)))
      ? INSTRUCTION
      : undefined;
  },

  isRegisteredTwice({ context, places: { checkout = "" } }): boolean {
    const folders = new Set([codexFolder(context), join(checkout, ".codex")]);
    return folders.size > 1 &&
      [...folders].every((folder) => mentions(join(folder, "hooks.json"), / hook"/));
  },
};

/** The first of these that a folder has is the one that Codex reads. */
export const CODEX_INSTRUCTIONS = ["AGENTS.override.md", "AGENTS.md"];
