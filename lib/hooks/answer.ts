/** Answering one event of any host. */

import { jsonLine } from "../base/text/safe.ts";
import { byteLength } from "../base/text/shorten.ts";
import { plural } from "../base/text/wording.ts";
import type { HookEvent } from "../hosts/hook_event.ts";
import { hostOfPayload } from "../hosts/mod.ts";
import { reuniteChains } from "../operations/reunite.ts";
import type { Context } from "../platform/context.ts";
import { keepActivity } from "../store/activity.ts";
import { projectFolders } from "../store/project.ts";
import { rememberFolders } from "../store/project_folders.ts";
import { Workspace } from "../store/workspace.ts";
import { noteTranscript } from "../transcripts/known_paths.ts";
import type { Addition, HookCall } from "./call.ts";

/** A file for each event, loaded only when that event comes. */
const EVENTS: Record<
  HookEvent["type"],
  () => Promise<{ answer(call: HookCall): string | Promise<string> }>
> = {
  start: () => import("./session_start.ts"),
  subagentStart: () => import("./subagent_start.ts"),
  subagentStop: () => import("./newest_summary.ts"),
  prompt: () => import("./prompt.ts"),
  beforeCommand: () => import("./before_command.ts"),
  beforeCompaction: () => import("./before_compaction.ts"),
  afterTool: () => import("./after_tool.ts"),
};
/** Hosts give a hook ten seconds. After this many ms it stops reading, and answers with what it has. */
const DEADLINE_MS = 5000;

/** For the person, when a new session starts. A failure here must not cost the model its text. */
async function remindersFor(
  { type, source = "startup", subagent }: HookEvent,
  workspace: Workspace,
): Promise<string[]> {
  if (type !== "start" || source !== "startup" || subagent) return [];
  const { learningReminder } = await import("./learning_reminder.ts");
  const reminder = await learningReminder(workspace).catch(() => undefined);
  return reminder ? [reminder] : [];
}

/** What to print for the host: nothing, or its reply. */
export async function answerHook(
  payload: Record<string, unknown>,
  context: Context,
  isPlugin: boolean,
): Promise<string> {
  const start = context.now().getTime();
  const { hooks, title } = hostOfPayload(payload, context);
  const event = hooks?.read(payload, context);
  if (!hooks || !event) return "";
  const workspace = new Workspace({
    ...context,
    // The payload's id comes before any that this process inherited from an outer host.
    sessionIds: () =>
      event.session
        ? [{ variable: "the hook's payload", id: event.session }]
        : context.sessionIds(),
    subagent: event.subagent,
    cwd: () => event.cwd,
    notice: () => {},
  }).in(event.cwd);
  const isLate = (): boolean => context.now().getTime() - start > DEADLINE_MS;
  noteTranscript(workspace, event.transcript);
  // A clean-up of the checkout may have taken its own store.
  if (event.type !== "beforeCommand") {
    projectFolders(workspace.places);
    await reuniteChains(workspace);
  }
  if (event.type === "start") rememberFolders(workspace.places);
  const added: Addition[] = [];
  const add = (what: Addition, text: string): string => {
    if (text) added.push(what);
    return text;
  };
  const text = await (await EVENTS[event.type]()).answer({
    event,
    hooks,
    workspace,
    isPlugin,
    isLate,
    add,
  });
  workspace.backUp();
  const reply = text && hooks.reply(event, text);
  const [what, bytes] = [added.join(" and "), byteLength(text)];
  if (text && what) {
    keepActivity(workspace.places, {
      at: workspace.now(),
      host: title,
      session: event.session?.slice(0, 64),
      what,
      bytes,
    });
  }
  const messages = hooks.showsMessages
    ? [
      ...text && what ? [`think added ${what} (${plural(bytes, "byte")})`] : [],
      ...await remindersFor(event, workspace),
    ]
    : [];
  const systemMessage = messages.join("\n") || undefined;
  if (typeof reply !== "string") return jsonLine({ ...reply, systemMessage });
  return reply === "" && systemMessage ? jsonLine({ systemMessage }) : reply;
}
