/** Where Claude Code keeps its sessions, and for how long. */

import { MIB } from "../../base/limits.ts";
import { shellWord } from "../../base/text/wording.ts";
import type { Context } from "../../platform/context.ts";
import { basename, join } from "../../platform/path.ts";
import { ignoringErrors, pathsIn, readSmallText } from "../../store/files.ts";
import { folderNamedBy } from "../../store/places.ts";
import { lastNumberIn } from "../hook_event.ts";
import type { History } from "../transcript_format.ts";

const USUAL_DAYS_KEPT = 30;
const SUBAGENT_FILE = /^agent-(.+)\.jsonl$/;
const PARENT_IN_PATH = /([^/\\]+)[/\\]subagents[/\\](?:workflows[/\\][^/\\]+[/\\])?[^/\\]+$/;
/** The host's summariser, and its guesser of the next prompt. */
const HOSTS_OWN_AGENT = /^agent-a(?:compact|prompt_suggestion)/;

function claudeFolder(context: Context): string {
  return folderNamedBy(context, "CLAUDE_CONFIG_DIR", ".claude");
}

/** A session's subagents by id. Those of a workflow lie two folders deeper. */
export function subagentFiles(transcript: string): Map<string, string> {
  const folder = join(transcript.replace(/\.jsonl$/, ""), "subagents");
  const files = [folder, ...pathsIn(join(folder, "workflows"))].flatMap(pathsIn);
  return new Map(files.flatMap((path) => {
    const [, id] = SUBAGENT_FILE.exec(basename(path)) ?? [];
    return id ? [[id, path]] : [];
  }));
}

export const claudeHistory: History = {
  // A folder's name does not show which project it is for, since a path may be a link or have moved.
  filesIn: (context) =>
    pathsIn(join(claudeFolder(context), "projects")).flatMap(pathsIn)
      .flatMap((path) => path.endsWith(".jsonl") ? path : [...subagentFiles(path).values()]),
  identify(path, { isSidechain, sessionId }) {
    const name = basename(path);
    const parent = PARENT_IN_PATH.exec(path)?.[1] ?? (isSidechain ? String(sessionId) : undefined);
    return { id: name.replace(/\.jsonl$/, ""), parent, isHostsOwn: HOSTS_OWN_AGENT.test(name) };
  },
  reopen: (id) => `claude --resume ${shellWord(id)}`,
  retention(context) {
    const settings = ignoringErrors(() =>
      readSmallText(join(claudeFolder(context), "settings.json"), MIB)
    );
    const days = lastNumberIn(settings ?? "", /"cleanupPeriodDays":\s*(\d+)/g);
    return { days: Number.isNaN(days) ? USUAL_DAYS_KEPT : days, setting: "cleanupPeriodDays" };
  },
};
