/** All that the code below `main.ts` may know about its process. Tests pass their own. */
import type { Wording } from "../base/remedy.ts";

/** A session id that an agent host gave, and the variable or field that held it. */
export interface SessionId {
  variable: string;
  id: string;
}

export interface Context {
  /** A variable's value; an empty one counts as unset. */
  env(name: string): string | undefined;
  /** `undefined` when the working directory has been deleted. */
  cwd(): string | undefined;
  now(): Date;
  /** The process that started this one, which for a hook or a server is the host. */
  parentProcess?(): number;
  /** A remark for stderr, beside the result. */
  notice(text: string): void;
  /** How the front end words a remedy. */
  wording: Wording;
  /** The hosts' ids for this caller. One host started inside another leaves several. */
  sessionIds(): SessionId[];
  /** What a caller with no id is recorded as, if it is known not to be at a terminal. */
  anonymously?: string;
  /** The id of the subagent that is calling, within its session. */
  subagent?: string;
  /** Whether this is a server, which may run for longer than the session that started it. */
  outlivesSessions?: true;
}

export interface Input {
  isTerminal(): boolean;
  read(buffer: Uint8Array): Promise<number | null>;
}

export interface Output {
  isTerminal(): boolean;
  write(text: string): void;
  /** Set once its reader has gone. What is written after that is dropped. */
  isClosed?: true;
}

export interface Process extends Omit<Context, "notice" | "wording" | "sessionIds"> {
  stdin: Input;
  stdout: Output;
  stderr: Output;
  columns(): number;
  /** The program and arguments that start this `think`, by absolute path. */
  launcher(): string[];
  runtime: string;
}

export type CommandContext = Context & Process;
