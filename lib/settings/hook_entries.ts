/** Our entries in a host's `hooks`. Claude Code, Codex and Gemini CLI share their shape. */
import { isRecord } from "../base/json.ts";
import { shellWord } from "../base/text/wording.ts";
import { ignoringErrors } from "../store/files.ts";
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

const WORD = /(?:'[^']*'|"[^"$`]*"|\\'|[\w./:@+,~\\-])+/g;

/** Whether a handler runs our hook and nothing else, from wherever think was installed. */
function runsOurHook({ command, args }: Record<string, unknown>): boolean {
  const line = String(command).replace(/^& /, "");
  const words = Array.isArray(args) ? [command, ...args].map(String) : (line.match(WORD) ?? []);
  if (!Array.isArray(args) && words.join(" ") !== line) return false;
  const [program = "", ...rest] = words.map((word) => word.replace(/['"]/g, ""));
  return /(?:^|[/\\])deno(?:\.exe)?$/.test(program)
    ? /^run .*[/\\](?:\.think-runtime|bundle)[/\\]main\.js hook$/.test(rest.join(" "))
    : /(?:^|[/\\])think(?:\.exe)?$/.test(program) && rest.join(" ") === "hook";
}

/** The handler of an entry in the shape that `setup` writes, whatever timeout the user has given it. */
function soleHandler(
  entry: unknown,
  matcher: string | undefined,
): Record<string, unknown> | undefined {
  if (!isRecord(entry) || entry.matcher !== matcher || !Array.isArray(entry.hooks)) {
    return undefined;
  }
  const [handler, other] = entry.hooks;
  return isRecord(handler) && other === undefined && "timeout" in handler ? handler : undefined;
}

function isOurHookEntry(entry: unknown, matcher?: string): boolean {
  const handler = soleHandler(entry, matcher);
  return handler !== undefined && runsOurHook(handler);
}

/** The tools that an entry is for, and which of their calls. */
export interface ToolFilter {
  matcher?: string;
  if?: string;
}

function comparable(handler: object): string {
  return JSON.stringify({ type: "command", ...handler, timeout: 0 });
}

/** An entry for each filter. With no `handler`, any entry of ours is to go: something else already runs the hook. */
export function hookEntries(
  events: readonly string[],
  handler: { command: string } | undefined,
  filters: readonly ToolFilter[] = [{}],
): Wanted[] {
  const items = handler
    ? filters.map(({ matcher, ...rest }) => ({
      matcher,
      hooks: [{ type: "command", ...handler, ...rest }],
    }))
    : [];
  return events.map((event) => ({
    path: ["hooks", event],
    items,
    what: `the ${event} hook${handler ? ` (${handler.command})` : ""}`,
    isEarlier: (entry) => filters.some(({ matcher }) => isOurHookEntry(entry, matcher)),
    standsFor: (entry) =>
      items.find(({ matcher, hooks: [wanted = {}] }) => {
        const found = soleHandler(entry, matcher);
        return found !== undefined && comparable(found) === comparable(wanted);
      }),
  }));
}

/** Where each of our entries is among an event's, in a file of settings. */
export function ourEntriesIn(
  { draft }: SetupJob,
  path: string,
  event: string,
): { index: number; entry: unknown }[] {
  const entries = ignoringErrors(() => itemsAt(draft.read(path) ?? "{}", ["hooks", event])) ?? [];
  return entries.map((entry, index) => ({ index, entry })).filter(({ entry }) =>
    isOurHookEntry(entry)
  );
}
