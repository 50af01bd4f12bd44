/** Answering one event of any host. What is slow to load is loaded only for the event that needs it. */
import { isRecord } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { jsonLine } from "../base/text/safe.ts";
import { claudeHooks } from "../hosts/claude/events.ts";
import { codexHooks } from "../hosts/codex/events.ts";
import { copilotHooks } from "../hosts/copilot/events.ts";
import { geminiHooks } from "../hosts/gemini/events.ts";
import type { HostHooks } from "../hosts/hook_event.ts";
import { opencodeHooks } from "../hosts/opencode/events.ts";
import type { Context } from "../platform/context.ts";
import { ifPossible, readEdge } from "../store/files.ts";
import { withProcessLock } from "../store/process_lock.ts";
import { readNote, writeNote } from "../store/sessions.ts";
import { Workspace } from "../store/workspace.ts";
import { noteTranscript, readsTranscripts } from "../transcripts/known_paths.ts";
import type { HookCall } from "./call.ts";

/** A payload goes to the first that reads it. */
const HOOKS: readonly HostHooks[] = [
  opencodeHooks,
  copilotHooks,
  codexHooks,
  geminiHooks,
  claudeHooks,
];

/** Hosts give a hook ten seconds. After this many ms it stops reading, and answers with what it has. */
const DEADLINE_MS = 5000;
/** Two registrations of the hook answer one event within this long of each other. */
const SAME_EVENT_MS = 10_000;

/** Whether the transcript has had a compaction since the hook last looked at it. */
function hasCompactedSilently({ hooks, workspace: { places, session }, event }: HookCall): boolean {
  const { transcript } = event;
  const size = transcript && hooks.compactsSilently
    ? ifPossible(() => Deno.statSync(transcript).size)
    : undefined;
  if (!transcript || size === undefined || !readsTranscripts(places)) return false;
  const seen = Number(readNote(places, session.key, "seen") ?? 0);
  writeNote(places, session.key, "seen", size);
  const fresh =
    readEdge(transcript, "end", Math.min(size >= seen ? size - seen : size, 16 * MIB)) ?? "";
  return hooks.compaction !== undefined && fresh.search(hooks.compaction) >= 0;
}

/** Of a pair of calls for one event, from the plugin and from settings or from two settings, the second. */
function isDuplicateCall({ event, hooks, workspace, isPlugin }: HookCall): Promise<boolean> {
  const { places, session, context } = workspace;
  const now = context.now().getTime();
  const decide = (): boolean => {
    const note = readNote(places, session.key, "answered");
    const { source, at, wasPlugin } = isRecord(note) ? note : {};
    const isSecond = source === event.source && now - Number(at) < SAME_EVENT_MS &&
      (wasPlugin !== isPlugin || hooks.isRegisteredTwice?.(workspace) === true);
    writeNote(
      places,
      session.key,
      "answered",
      isSecond ? undefined : { source: event.source, at: now, wasPlugin: isPlugin },
    );
    return isSecond;
  };
  return withProcessLock(places, session.key, decide).catch(() => false);
}

async function textFor(call: HookCall): Promise<string> {
  const { event, hooks, workspace } = call;
  if (event.type === "command") {
    hooks.beforeCommand?.(event, workspace.context);
    return "";
  }
  noteTranscript(workspace, event.transcript);
  const texts: (string | undefined)[] = [];
  const hasCompacted = hasCompactedSilently(call);
  if (event.type === "start" || hasCompacted) {
    const { answerStart } = await import("./session_start.ts");
    const text = await answerStart(
      call,
      event.type === "start" ? event.source ?? "startup" : "compact",
    );
    if (text && (event.type !== "start" || !await isDuplicateCall(call))) texts.push(text);
  }
  if (event.type === "prompt" && (await workspace.paths(false)).length > 0) {
    const { answerPrompt } = await import("./prompt.ts");
    texts.push(await answerPrompt(workspace, event.text ?? "", call.isLate));
  }
  return texts.filter(Boolean).join("");
}

/** What to print for the host: nothing, or one line of JSON. */
export async function answerHook(
  payload: Record<string, unknown>,
  context: Context,
  isPlugin: boolean,
): Promise<string> {
  const start = context.now().getTime();
  for (const hooks of HOOKS) {
    const event = hooks.read(payload, context);
    if (!event) continue;
    const workspace = new Workspace({
      ...context,
      // The payload's id comes before any that this process inherited from an outer host.
      sessionIds: () =>
        event.session
          ? [{ variable: "the hook's payload", id: event.session }]
          : context.sessionIds(),
      cwd: () => event.cwd,
      notice: () => {},
    });
    const isLate = (): boolean => context.now().getTime() - start > DEADLINE_MS;
    const text = await textFor({ event, hooks, workspace, isPlugin, isLate });
    return text ? jsonLine(hooks.reply(event, text)) : "";
  }
  return "";
}
