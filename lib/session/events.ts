/** What happened in an agent's session, in terms that belong to no host. */

/** An exit code, or why there is none. */
export type RunOutcome = number | "running" | "unknown";

export interface CommandRun {
  type: "command";
  /** A later event with the same id says how a running command ended. */
  id?: string;
  line: string;
  outcome: RunOutcome;
  output: string;
  folder?: string;
  /** The output is only the opening of a longer one, which the host saved in this file. */
  outputFile?: string;
  /** The user ran it, not the agent. */
  byUser?: true;
}

export interface Commit {
  type: "commit";
  text: string;
  amends: boolean;
  hash?: string;
  branch?: string;
}

export interface ChangedLines {
  added?: string[];
  removed?: string[];
  isWholeFile?: boolean;
}

export type Happening =
  /** A prompt, never the host's own text. In a headless run a script may have sent it. */
  | { type: "user"; text: string; isScripted?: boolean }
  /** What the person typed after a command of the host's. It asks for no reply. */
  | { type: "remark"; text: string }
  /** In a subagent's session, what its parent asked of it. */
  | { type: "assignment"; text: string }
  | { type: "answer"; question: string; text: string }
  /** The user's reason for refusing a plan or a call. */
  | { type: "rejection"; of: string; text: string }
  /** A plan that the user approved. */
  | { type: "plan"; text: string }
  | { type: "reply"; text: string; isInterim?: boolean }
  /** A compaction. `text` is empty if it is encrypted; `kept` are the prompts that stay in context. */
  | { type: "summary"; text: string; kept?: string[] }
  | { type: "edit"; path: string; isDeleted?: boolean; lines?: ChangedLines }
  /** What a subagent gave back to the agent that started it. */
  | { type: "report"; text: string }
  /** The host's own word on why a turn ended early, such as a limit that was reached. */
  | { type: "stop"; text: string }
  /** The name that the session was given, or the git branch that it is on from here on. */
  | { type: "title" | "branch"; text: string }
  /** The address of a pull request that the session opened. */
  | { type: "pullRequest"; text: string }
  /** A command that failed, with what was run next. No reader records it: it is worked out. */
  | { type: "failure"; text: string }
  | CommandRun
  | Commit
  | { type: "subagent"; id: string; task?: string; isRunning: boolean }
  /** The whole list of what is still to do. */
  | { type: "todos"; open: string[] }
  /** A change to one item of a list that several agents share. */
  | { type: "todo"; id: string; title?: string; isOpen?: boolean }
  | { type: "toolCall"; id: string; name: string; input?: unknown }
  | { type: "toolFailure"; id: string };

/** Enough to find an event again, so that an index need hold no text. */
export interface EventPlace {
  at?: string;
  /** The offsets of the first and last record that it was read from. */
  from: number;
  to: number;
  /** Set if a subagent did it. */
  subagent?: string;
}

export type SessionEvent = Happening & EventPlace;
export type EventOfType<Type extends SessionEvent["type"]> = SessionEvent & { type: Type };

export interface SessionHistory {
  /** The folder that it started in. */
  folder: string | undefined;
  /** Oldest first, and without what was rewound. */
  events: SessionEvent[];
}

export function eventsOfType<Type extends SessionEvent["type"]>(
  events: readonly SessionEvent[],
  ...types: Type[]
): EventOfType<Type>[] {
  return events.filter((event): event is EventOfType<Type> => types.includes(event.type as Type));
}
