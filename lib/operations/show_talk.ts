/** A hit from a past session, with the turns around it. */

import { ThinkError } from "../base/error.ts";
import { cutMiddle } from "../base/text/shorten.ts";
import { passagesOf, type Talk, talkId, textOf } from "../recall/talk.ts";
import { rowsOf } from "../recall/talk_index.ts";
import { Workspace } from "../store/workspace.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import { sessionLabel } from "../transcripts/project_sessions.ts";
import { indexSessions, readTalk, talkIn } from "../transcripts/session_index.ts";
import { withTranscriptFile } from "../transcripts/transcript_file.ts";
import { referenceTo } from "./talk_search.ts";

export interface Turn {
  speaker: Talk["type"];
  at: string | undefined;
  text: string;
  isHit?: true;
}

const AROUND = 3;
const [HIT_BYTES, OTHER_BYTES] = [9000, 1000];

export async function turnsAround(workspace: Workspace, reference: string): Promise<Turn[]> {
  for (const { path, format, segment } of await indexSessions(workspace)) {
    const row = reference.startsWith(sessionLabel(path)) &&
      rowsOf(segment, 0).find(({ id }) => referenceTo(path, id) === reference);
    if (!row) continue;
    const last = rowsOf(segment, 0).at(-1)?.to ?? 0;
    const talk = talkIn(
      await withTranscriptFile(path, (file) => readTalk(file, format, 0, file.size)),
    )
      .filter((event) =>
        event.to <= last &&
        (talkId(event) === row.id || (event.type !== "edit" && passagesOf(event).length > 0))
      );
    const at = talk.findIndex((event) => talkId(event) === row.id);
    const prompt = talk.findLastIndex(({ type }, index) =>
      index < at && (type === "user" || type === "plan")
    );
    return talk.flatMap((event, index): Turn[] =>
      Math.abs(index - at) > AROUND && index !== prompt ? [] : [{
        speaker: event.type,
        at: event.at,
        text: cutMiddle(textOf(event), index === at ? HIT_BYTES : OTHER_BYTES),
        isHit: index === at || undefined,
      }]
    );
  }
  throw new ThinkError(
    readsTranscripts(workspace.places)
      ? `no session of this project has ${reference}: its host may have deleted it`
      : `cannot open ${reference}: reading transcripts is turned off`,
    { do: "askAgain" },
  );
}
