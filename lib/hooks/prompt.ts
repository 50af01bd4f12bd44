/** What a session is told with its user's prompt: what others changed, and earlier notes that bear on it. */
import { asLines } from "../base/text/safe.ts";
import { takeNotices } from "../operations/notices.ts";
import { relatedTo } from "../operations/related.ts";
import { rulesPath } from "../operations/rules.ts";
import { hasUnseenNotices } from "../operations/seen_notices.ts";
import { ownWords } from "../session/user_words.ts";
import { exists } from "../store/files.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { peekLog } from "../store/peek.ts";
import { withProcessLock } from "../store/process_lock.ts";
import { readLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import type { HookCall } from "./call.ts";
import { reminderIfDue } from "./reminder.ts";
import { rulesFor } from "./rules.ts";
import { recoverIfCompacted } from "./silent_compaction.ts";

async function noticeFor(workspace: Workspace, path: string): Promise<string | undefined> {
  if (!hasUnseenNotices(workspace, await peekLog(path))) return undefined;
  const { chain } = await readLog(path);
  const notice = takeNotices(workspace, chain);
  return notice && `notice, on reasoning record ${chain.header.chain}: ${notice}`;
}

async function remarksOn(call: HookCall): Promise<string> {
  const { event, workspace, isLate, add } = call;
  const path = (await workspace.chosen({}))?.path;
  const notice = path && await unlessAbsent(noticeFor(workspace, path));
  const related = await relatedTo(workspace, {
    query: ownWords(event.text ?? "") ?? "",
    said: "prompt",
    path,
    isLate,
  });
  return await rulesFor(call, false) +
    asLines(
      [add("a notice", notice ?? ""), add("earlier notes", related ?? "")].filter((text) =>
        text !== ""
      ),
    );
}

export async function answer(call: HookCall): Promise<string> {
  const { workspace } = call;
  // A compaction that was given up may have left its notes behind.
  workspace.sessionState.clear("newestNotes");
  const brief = await recoverIfCompacted(call) || await reminderIfDue(call);
  if ((await workspace.paths(false)).length === 0 && !exists(rulesPath(workspace.places) ?? "")) {
    return brief;
  }
  // With the hook registered twice, both calls come at once, and only one may tell.
  return brief +
    await withProcessLock(workspace.places, workspace.session.key, () => remarksOn(call));
}
