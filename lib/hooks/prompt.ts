/** What a session is told with its user's prompt: what others changed, and earlier notes that bear on it. */
import { asLines } from "../base/text/safe.ts";
import { unseenNotices } from "../operations/notices.ts";
import { offerRelated } from "../operations/offers.ts";
import { hasUnseenNotices, markNoticesSeen } from "../operations/seen_notices.ts";
import { ownWords } from "../session/user_words.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { peekLog } from "../store/peek.ts";
import { withProcessLock } from "../store/process_lock.ts";
import { readLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";

async function noticeFor(workspace: Workspace, path: string): Promise<string | undefined> {
  if (!hasUnseenNotices(workspace, await peekLog(path))) return undefined;
  const { chain } = await readLog(path);
  const news = unseenNotices(workspace, chain);
  markNoticesSeen(workspace, chain);
  return news && `notice, on reasoning record ${chain.header.chain}: ${news}`;
}

export function answerPrompt(
  workspace: Workspace,
  prompt: string,
  isLate: () => boolean,
): Promise<string> {
  const answer = async (): Promise<string> => {
    const path = (await workspace.chosen({}))?.path;
    const news = path && await unlessAbsent(noticeFor(workspace, path));
    const related = await offerRelated(workspace, {
      query: ownWords(prompt) ?? "",
      said: "prompt",
      path,
      isLate,
    });
    return asLines([news, related].filter((text) => text !== undefined));
  };
  // With the hook registered twice, both calls come at once, and only one may tell.
  return withProcessLock(workspace.places, workspace.session.key, answer);
}
