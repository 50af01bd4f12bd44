/** Where Gemini CLI keeps its sessions, and for how long. */

import { MIB } from "../../base/limits.ts";
import { shellWord } from "../../base/text/wording.ts";
import type { Context } from "../../platform/context.ts";
import { basename, dirname, join } from "../../platform/path.ts";
import { ignoringErrors, pathsIn, readSmallText } from "../../store/files.ts";
import { folderNamedBy } from "../../store/places.ts";
import { stringIn } from "../records.ts";
import type { History } from "../transcript_format.ts";

const USUAL_DAYS_KEPT = 30;
const DAYS_IN_UNIT: Record<string, number> = { h: 1 / 24, d: 1, w: 7, m: 30 };
const TRANSCRIPT = /\.jsonl?$/;

function geminiFolder(context: Context): string {
  return join(folderNamedBy(context, "GEMINI_CLI_HOME"), ".gemini");
}

export const geminiHistory: History = {
  filesIn: (context) =>
    pathsIn(join(geminiFolder(context), "tmp")).flatMap((project) =>
      pathsIn(join(project, "chats"))
    )
      .flatMap((path) => TRANSCRIPT.test(path) ? path : pathsIn(path)),
  identify(path, { sessionId }) {
    // A subagent's file lies in a folder that is named after its parent.
    const folder = basename(dirname(path));
    const id = stringIn(sessionId) ?? basename(path).replace(TRANSCRIPT, "");
    return { id, parent: folder === "chats" ? undefined : folder };
  },
  reopen: (id) => `gemini --resume ${shellWord(id)}`,
  retention(context) {
    const settings = ignoringErrors(() =>
      readSmallText(join(geminiFolder(context), "settings.json"), MIB)
    );
    const [section = ""] = /"sessionRetention":\s*\{[^}]*/.exec(settings ?? "") ?? [];
    if (/"enabled":\s*false/.test(section)) return undefined;
    const [, count, unit = ""] = /"maxAge":\s*"(\d+)([hdwm])"/.exec(section) ?? [];
    const days = count ? Math.ceil(Number(count) * (DAYS_IN_UNIT[unit] ?? 1)) : USUAL_DAYS_KEPT;
    return { days, setting: "general.sessionRetention.maxAge" };
  },
};
