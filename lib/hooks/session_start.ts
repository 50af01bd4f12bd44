/** What a session is told when it starts, comes back, or has lost its context. */
import { digest } from "../base/hash.ts";
import { BRIEF_BYTES, DAY, MIB } from "../base/limits.ts";
import { byteLength } from "../base/text/shorten.ts";
import { openChainLine } from "../brief/choice.ts";
import { titleLine } from "../brief/print.ts";
import { statusOf } from "../chain/chain.ts";
import { type ChainView, hasChangedEvidence } from "../chain/view.ts";
import { briefOf, briefOfWork, chainsAround, choiceAmong } from "../operations/brief.ts";
import { viewOf } from "../operations/read_chain.ts";
import { workFor } from "../operations/work.ts";
import { noteChainShown } from "../operations/write_target.ts";
import { join } from "../platform/path.ts";
import type { Work } from "../session/work.ts";
import { exists, ignoringErrors, readEdge } from "../store/files.ts";
import { noteHostSession } from "../store/host_process.ts";
import { peekLog } from "../store/peek.ts";
import { LOCATION_FILE } from "../store/places.ts";
import { type LogState, readLog } from "../store/reader.ts";
import { pruneSessions } from "../store/session_chains.ts";
import { readPointer, sessionKey } from "../store/sessions.ts";
import type { Workspace } from "../store/workspace.ts";
import { transcriptOf } from "../transcripts/known_paths.ts";
import type { HookCall } from "./call.ts";
import { isDuplicateCall } from "./duplicate_call.ts";
import { keepHookError } from "./last_error.ts";
import { takeNewestNotes } from "./newest_summary.ts";
import { noteNewWindow } from "./reminder.ts";
import { rulesFor } from "./rules.ts";
import { noteTranscriptSize } from "./transcript_growth.ts";

const RECENT_MS = 7 * DAY;
const OFFER_BYTES = 800;
/** A brief that is further back in the transcript than this is as good as gone. */
const CONTEXT_BYTES = 16 * MIB;

/** Changes with the log, and with what has become of the lines that it cites. */
function stateOfRecord(log: LogState, view: ChainView): string {
  const changed = [...view.evidence.keys()].filter((step) => hasChangedEvidence(view, step));
  return digest(`${log.chain.header.chain} ${log.size} ${log.chain.updatedAt} ${changed}`);
}

/** On resume the old context comes back, and any brief in it. */
function isStillBriefed(
  { hooks, workspace: { places, session, sessionState } }: HookCall,
  view: ChainView,
  state: string,
): boolean {
  const path = transcriptOf(places, session.key);
  const rest = path && hooks.compaction &&
    ignoringErrors(() => readEdge(path, "end", CONTEXT_BYTES));
  const sent = sessionState.get("briefedChainState");
  if (!rest || !hooks.compaction) return sent === state;
  if (hooks.isAboutToRecover?.(rest)) return true;
  const compaction = [...rest.matchAll(hooks.compaction)].at(-1);
  const context = compaction ? rest.slice(rest.indexOf("\n", compaction.index)) : rest;
  return (sent || state) === state &&
    context.includes(JSON.stringify(titleLine(view, BRIEF_BYTES)).slice(1, -1));
}

async function workSoFar(
  { workspace, hooks, event, isLate, newestNotes }: HookCall,
  log: LogState | undefined,
  source: string,
): Promise<Work | undefined> {
  const isSummaryPending = source === "compact" && hooks.writesSummaryLate;
  const { work, faults } = await workFor(workspace, log, {
    isLate,
    isUnasked: true,
    records: event.records,
    pendingSummary: isSummaryPending ? newestNotes ?? "" : undefined,
  });
  // At other times a transcript may not have been written yet.
  if (faults[0] && source === "compact") keepHookError(workspace.context, faults[0]);
  return work;
}

async function briefFor(
  call: HookCall,
  path: string,
  source: string,
  budget: number,
): Promise<string> {
  const { workspace, isLate } = call;
  const log = await readLog(path);
  const view = viewOf(workspace, log, { isLate });
  const state = stateOfRecord(log, view);
  if (source === "resume" && isStillBriefed(call, view, state)) {
    noteChainShown(workspace, path, log.chain);
    return "";
  }
  const brief = await briefOf(workspace, log, {
    view,
    budget,
    isLate,
    work: await workSoFar(call, log, source),
  });
  workspace.sessionState.set("briefedChainState", state);
  return call.add("the brief", brief);
}

/** The chains that a session with none may mean. A fork was just told, by its parent's brief, that it has one. */
async function offerFor(workspace: Workspace, isFork: boolean): Promise<string> {
  const { context, places } = workspace;
  const { chains, isEnclosing } = await chainsAround(workspace);
  const since = context.now().getTime() - RECENT_MS;
  const offered = chains.filter((chainHead) =>
    isFork || (statusOf(chainHead) === "open" && Date.parse(chainHead.updatedAt) >= since)
  );
  const [only] = offered;
  if (!only) {
    const isMoved = places.unadopted && exists(join(places.unadopted, LOCATION_FILE));
    return isMoved
      ? `${places.unadopted} holds reasoning records that are not in use; if they are this user's, ${
        context.wording.adoptLocalStore({})
      }.\n`
      : "";
  }
  const chain = offered.length > 1 ? "ID" : only.header.chain;
  const fork = isFork
    ? `This session is a fork, so ${context.wording.rejoinChain({ chain })}.\n`
    : "";
  if (offered.length > 1) return fork + choiceAmong(workspace, offered, isEnclosing, OFFER_BYTES);
  return fork ||
    openChainLine(only, isEnclosing ? "The enclosing project" : "This project", context.wording);
}

/** Lets a fork carry on with its parent's chain, where the host says who the parent is. */
async function inherit({ event, hooks, workspace }: HookCall): Promise<string | undefined> {
  const parent = hooks.forkedFrom?.(event);
  const pointer = parent && readPointer(workspace.places, sessionKey(parent));
  if (typeof pointer !== "object" || !await workspace.holds(pointer)) return undefined;
  const { continueChain } = await import("../operations/start_chain.ts");
  continueChain(workspace, pointer.path, await peekLog(pointer.path));
  return pointer.path;
}

async function recordText(call: HookCall, source: string, budget: number): Promise<string> {
  const { event, hooks, workspace, isPlugin } = call;
  const { places, session, sessionState, context } = workspace;
  if (source === "compact" || source === "clear") {
    sessionState.clear("offeredNotes");
    noteNewWindow(call);
  }
  if (source !== "compact") sessionState.set("startedAt", context.now().getTime());
  const chosen = await workspace.chosen({});
  // A subagent may add to its parent's chain, but is not to take that task for its own.
  if (session.parent && chosen?.via !== "current") return "";
  const path = chosen?.path ??
    (source === "fork" ? await inherit(call) : undefined);
  if (path !== undefined) return briefFor(call, path, source, budget);
  if (source === "startup") pruneSessions(places, context.now(), session.key);
  const offer = await offerFor(workspace, source === "fork");
  const work = source === "compact" ? await workSoFar(call, undefined, source) : undefined;
  const alone = work && briefOfWork(workspace, work, offer);
  if (alone) return call.add("the work so far", alone);
  const introduction = hooks.introduction?.(event, workspace, isPlugin);
  return call.add("a word on the skill", introduction ? `${introduction}\n` : "") +
    call.add("the open chains", offer);
}

export async function startText(call: HookCall, source: string): Promise<string> {
  const rules = await rulesFor(call, source !== "resume");
  const record = await recordText(call, source, BRIEF_BYTES - byteLength(rules));
  return record && rules ? `${record.trimEnd()}\n${rules}` : record + rules;
}

export async function answer(call: HookCall): Promise<string> {
  noteTranscriptSize(call);
  noteHostSession(call.workspace, call.event.source === "clear");
  // Only one call can take the newest notes, so it must be the one that answers.
  if (await isDuplicateCall(call)) return "";
  const newestNotes = call.hooks.writesSummaryLate && takeNewestNotes(call.workspace);
  return startText({ ...call, newestNotes }, call.event.source ?? "startup");
}
