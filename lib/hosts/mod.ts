/** The agent hosts. A new one is a folder here, and a line in this list. */

import type { Context, SessionId } from "../platform/context.ts";
import { claude } from "./claude/host.ts";
import { codex } from "./codex/host.ts";
import { copilot } from "./copilot/host.ts";
import { cursor } from "./cursor/host.ts";
import { gemini } from "./gemini/host.ts";
import type { Host } from "./host.ts";
import { opencode } from "./opencode/host.ts";
import type { TranscriptFormat } from "./transcript_format.ts";

/** With one host started inside another, and no start seen by a hook, the earlier here counts. */
export const HOSTS: readonly Host[] = [codex, claude, copilot, cursor, opencode, gemini];

/** Claude Code set the pattern for payloads, so one with no other host's sign is taken for its. */
export function hostOfPayload(payload: Record<string, unknown>, context: Context): Host {
  return HOSTS.find(({ hooks }) => hooks?.recognises?.(payload, context)) ?? claude;
}

export function sessionIdsIn(env: Context["env"], args: readonly string[]): SessionId[] {
  return HOSTS.flatMap((host) => host.sessionId(env, args) ?? []);
}

export function transcriptFormats(): Promise<TranscriptFormat[]> {
  return Promise.all(HOSTS.flatMap((host) => host.transcripts?.() ?? []));
}
