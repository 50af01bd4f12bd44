/**
 * Claude Code writes a summary to the transcript only after the SessionStart hook has run, but shows it to
 * the SubagentStop hook just before. Its lasting notes are held here between those two.
 */
import { MINUTE } from "../base/limits.ts";
import { maskCredentials } from "../base/text/credentials.ts";
import { lastingNotesIn, noteLine } from "../session/lasting_notes.ts";
import { type SessionState, sessionState } from "../store/session_state.ts";
import type { Workspace } from "../store/workspace.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import type { HookCall } from "./call.ts";

/** A compaction that began longer ago than this was given up. */
const LONGEST_COMPACTION_MS = 15 * MINUTE;

/** A summary does not say which of the session's agents it is for, so they share one state. */
function sharedState({ places, session }: Workspace): SessionState {
  return sessionState(places, session.parent ?? session.key);
}

/** The keys of the session's agents that are being compacted, with the time at which each began. */
function compacting(workspace: Workspace): [key: string, since: number][] {
  const earliest = workspace.context.now().getTime() - LONGEST_COMPACTION_MS;
  const known = Object.entries(sharedState(workspace).get("compactingSince"));
  return known.filter(([, since]) => since > earliest);
}

export function noteCompactionStart(workspace: Workspace): void {
  const own = [workspace.session.key, workspace.context.now().getTime()];
  sharedState(workspace).set(
    "compactingSince",
    Object.fromEntries([...compacting(workspace), own]),
  );
  workspace.sessionState.clear("newestNotes");
}

function holdNotes({ event, workspace }: HookCall): void {
  const { places, session, context } = workspace;
  const summary = /<summary>([^]*)<\/summary>/.exec(event.text ?? "")?.[1] ?? "";
  const notes = lastingNotesIn(maskCredentials(summary).text);
  if (notes.length === 0 || !readsTranscripts(places)) return;
  const [key, rival] = compacting(workspace).map(([key]) => key);
  // With two agents being compacted it may be either's summary, and must not withdraw the other's notes.
  if (rival !== undefined) return;
  // With no compaction under way, an agent that has a type is an ordinary subagent.
  if (key === undefined && event.isNamedAgent) return;
  const section = ["## Lasting notes", ...notes.map((note) => `- ${noteLine(note)}`)].join("\n");
  sessionState(places, key ?? session.key).set("newestNotes", {
    section,
    at: context.now().getTime(),
  });
}

/** A subagent has ended, which may be the one that wrote a summary. Nothing is said to the host. */
export function answer(call: HookCall): string {
  holdNotes(call);
  return "";
}

/** Ends the caller's compaction, and returns any held notes as a summary's section. No copy is left. */
export function takeNewestNotes(workspace: Workspace): string {
  const { section, at } = workspace.sessionState.get("newestNotes");
  workspace.sessionState.clear("newestNotes");
  const others = compacting(workspace).filter(([key]) => key !== workspace.session.key);
  if (others.length === 0) sharedState(workspace).clear("compactingSince");
  else sharedState(workspace).set("compactingSince", Object.fromEntries(others));
  return workspace.context.now().getTime() - at < LONGEST_COMPACTION_MS ? section : "";
}
