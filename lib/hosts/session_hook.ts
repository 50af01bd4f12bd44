/** Our entry in a host's `hooks.SessionStart`. Claude Code and Codex share its shape. */
import * as z from "zod/mini";
import type { Wanted } from "./settings/json_settings.ts";

const TIMEOUT_SECONDS = 10;

const ourShape = z.strictObject({
  hooks: z.tuple([z.strictObject({
    type: z.literal("command"),
    command: z.string().check(z.regex(/(?:^|\/)think(?:\.exe)?['"]? hook$/)),
    timeout: z.literal(TIMEOUT_SECONDS),
  })]),
});

/** With no matcher, so that it fires on start, resume, clear and compaction alike. */
export function sessionHook(command: string): Wanted {
  return {
    path: ["hooks", "SessionStart"],
    items: [{ hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS }] }],
    what: `the SessionStart hook (${command})`,
    isEarlier: (item) => ourShape.safeParse(item).success,
  };
}
