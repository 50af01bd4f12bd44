/** All that think knows of one agent host. Every command loads this, so the slow parts come on demand. */

import type { Context, SessionId } from "../platform/context.ts";
import type { HostSettings } from "../settings/job.ts";
import type { HostHooks } from "./hook_event.ts";
import type { TranscriptFormat } from "./transcript_format.ts";

export interface Host {
  name: string;
  title: string;
  /** The session that a shell command is running in, if it is one of this host's. */
  sessionId(env: Context["env"], args: readonly string[]): SessionId | undefined;
  hooks?: HostHooks;
  transcripts?(): Promise<TranscriptFormat>;
  setup(): Promise<HostSettings>;
  /** Why the store cannot be written, if the host's sandbox is the cause. */
  explainReadOnly?(context: Context): Promise<string | undefined>;
}

export function fromVariable(variable: string): Host["sessionId"] {
  return (env) => {
    const id = env(variable)?.trim();
    return id ? { variable, id } : undefined;
  };
}
