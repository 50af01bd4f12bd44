/** What a session is told with its user's prompt: what others changed, and earlier notes that bear on it. */
import { asLines } from "../base/text/safe.ts";
import { peekLog, unlessAbsent } from "../store/log_file.ts";
import { readLog } from "../store/reader.ts";
import { inTurn } from "../store/turns.ts";
import type { Workspace } from "../store/workspace.ts";
import { ownWords } from "../work/user_words.ts";
import { newsOf } from "./news.ts";
import { offerRelated } from "./offers.ts";
import { hasNews, markTold } from "./told.ts";

async function newsFor(workspace: Workspace, path: string): Promise<string | undefined> {
  if (!hasNews(workspace, await peekLog(path))) return undefined;
  const { chain } = await readLog(path);
  const news = newsOf(workspace, chain);
  markTold(workspace, chain);
  return news && `notice, on reasoning record ${chain.header.chain}: ${news}`;
}

export function answerPrompt(
  workspace: Workspace,
  prompt: string,
  isLate: () => boolean,
): Promise<string> {
  const answer = async (): Promise<string> => {
    const path = (await workspace.chosen({}))?.path;
    const news = path && await unlessAbsent(newsFor(workspace, path));
    const related = await offerRelated(workspace, {
      cue: ownWords(prompt) ?? "",
      said: "prompt",
      path,
      isLate,
    });
    return asLines([news, related].filter((text) => text !== undefined));
  };
  // With the hook registered twice, both calls come at once, and only one may tell.
  return inTurn(workspace.places, workspace.session.key, answer);
}
