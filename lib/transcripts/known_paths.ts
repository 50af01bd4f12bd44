/** Which transcripts tell of the work on a chain. Their paths are kept with the sessions, and nowhere else. */
import { isAbsolute, join } from "../platform/path.ts";
import { exists, ignoringErrors } from "../store/files.ts";
import type { Places } from "../store/places.ts";
import type { LogState } from "../store/reader.ts";
import { sessionChains } from "../store/session_chains.ts";
import { sessionState } from "../store/session_state.ts";
import { readPointer } from "../store/sessions.ts";
import type { Workspace } from "../store/workspace.ts";
import { transcriptAt } from "./transcript_file.ts";

const EARLIER_SESSIONS = 2;

/** Its presence turns off all reading of transcripts. */
export function noTranscriptMarker(stateFolder: string): string {
  return join(stateFolder, "no-transcript");
}

export function readsTranscripts({ stateFolder }: Places): boolean {
  return stateFolder === undefined || !exists(noTranscriptMarker(stateFolder));
}

export function transcriptOf(places: Places, key: string): string | undefined {
  const path = sessionState(places, key).get("transcript");
  return path && readsTranscripts(places) ? path : undefined;
}

export function noteTranscript({ places, session }: Workspace, path: string | undefined): void {
  if (path === undefined || !isAbsolute(path) || !readsTranscripts(places)) return;
  if (path !== transcriptOf(places, session.key)) {
    sessionState(places, session.key).set("transcript", path);
  }
}

export interface EarlierTranscript {
  path: string;
  /** When its session took up the chain. */
  since?: string;
}

/**
 * The transcripts of the sessions that last had the chain, and then this session's own. A log only
 * suggests whom to ask: it is each session's own pointer that must lead back to the chain.
 */
export function transcriptsOf(
  { places, session }: Workspace,
  log: LogState | undefined,
): { earlier: EarlierTranscript[]; isOwnRelevant: boolean } {
  const writers = new Set<string | undefined>();
  const steps = log?.chain.steps ?? [];
  for (let number = steps.length - 1; number > 0 && writers.size < 8; number--) {
    if (steps[number]?.by !== steps[number + 1]?.by) writers.add(steps[number]?.by);
  }
  const hasChain = (key: string): boolean => {
    const pointer = ignoringErrors(() => readPointer(places, key));
    return typeof pointer === "object" && pointer.chain === log?.chain.header.chain;
  };
  const earlier = [...writers.add(log?.chain.header.by)]
    .filter((key): key is string =>
      key !== session.key && /^[0-9a-f]{16}$/.test(key ?? "") && hasChain(key ?? "")
    )
    .flatMap((key) => {
      const path = transcriptOf(places, key);
      const joined = sessionChains(places, key).find(({ chain }) =>
        chain === log?.chain.header.chain
      );
      const since = joined && new Date(joined.since).toISOString();
      return path && path !== transcriptOf(places, session.key) && transcriptAt(path)
        ? { path, since }
        : [];
    }).slice(0, EARLIER_SESSIONS).reverse();
  return { earlier, isOwnRelevant: !log || hasChain(session.key) || writers.has(session.key) };
}
