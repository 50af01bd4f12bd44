/** All that the code below `main.ts` may know about its process. Tests pass their own. */
import type { Wording } from "../base/remedy.ts";

export interface Context {
  /** A variable's value; an empty one counts as unset. */
  env(name: string): string | undefined;
  /** `undefined` when the working directory has been deleted. */
  cwd(): string | undefined;
  now(): Date;
  /** A remark for stderr, beside the result. */
  notice(text: string): void;
  /** How the front end words a remedy. */
  wording: Wording;
}

export interface Input {
  isTerminal(): boolean;
  read(buffer: Uint8Array): Promise<number | null>;
}

export interface Output {
  isTerminal(): boolean;
  write(text: string): void;
}

export interface Process extends Omit<Context, "notice" | "wording"> {
  stdin: Input;
  stdout: Output;
  stderr: Output;
  columns(): number;
  /** The program and arguments that start this `think`, by absolute path. */
  launcher(): string[];
  runtime: string;
}

export type CommandContext = Context & Process;
