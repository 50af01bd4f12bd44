/** Our entries in a host's `hooks`. Claude Code, Codex and Gemini CLI share their shape. */
import { isRecord } from "../base/json.ts";
import { shellWord } from "../base/text/wording.ts";
import { ifPossible } from "../store/files.ts";
import type { SetupJob } from "./job.ts";
import type { Wanted } from "./json_settings.ts";
import { itemsAt } from "./jsonc.ts";

export const HOOK_TIMEOUT_SECONDS = 10;

export function posixCommand(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}

/** PowerShell takes a quoted path for a string, unless `&` comes before it. */
export function powerShellCommand(words: readonly string[]): string {
  const quoted = words.map((word) =>
    /^\w+$/.test(word) ? word : `'${word.replace(/['‘’]/g, "$&$&")}'`
  );
  return `${quoted[0] === words[0] ? "" : "& "}${quoted.join(" ")}`;
}

/** Whether an entry is one that some release of `setup` wrote, for whatever path. */
export function isOurHookEntry(entry: unknown): boolean {
  const [handler, other] = isRecord(entry) && Array.isArray(entry.hooks) ? entry.hooks : [];
  if (!isRecord(handler) || other !== undefined) return false;
  const line = [handler.command, handler.args ?? []].flat().join(" ");
  return /(?:^|[/\\])(?:think(?:\.exe)?|(?:\.think-runtime|bundle)[/\\]main\.js)['"]? hook$/.test(
    line,
  ) &&
    [HOOK_TIMEOUT_SECONDS, HOOK_TIMEOUT_SECONDS * 1000].includes(Number(handler.timeout));
}

/** With no `handler`, any entry of ours is to go: something else already runs the hook. */
export function hookEntries(
  events: readonly string[],
  handler: { command: string } | undefined,
  matcher?: string,
): Wanted[] {
  return events.map((event) => ({
    path: ["hooks", event],
    items: handler ? [{ matcher, hooks: [{ type: "command", ...handler }] }] : [],
    what: `the ${event} hook${handler ? ` (${handler.command})` : ""}`,
    isEarlier: isOurHookEntry,
  }));
}

/** Where each of our entries is among an event's, in a file of settings. */
export function ourEntriesIn(
  { draft }: SetupJob,
  path: string,
  event: string,
): { index: number; entry: unknown }[] {
  const entries = ifPossible(() => itemsAt(draft.read(path) ?? "{}", ["hooks", event])) ?? [];
  return entries.map((entry, index) => ({ index, entry })).filter(({ entry }) =>
    isOurHookEntry(entry)
  );
}
