/** How a command declares itself. Parsing, help, completions and the reference all read this. */
import { acceptName } from "../../base/text/intake.ts";
import type { CommandContext } from "../../platform/context.ts";
import type { Workspace } from "../../store/workspace.ts";

interface Values {
  switch: boolean;
  text: string | undefined;
  /** Given by repeating the flag. */
  texts: string[];
  number: number | undefined;
  step: StepName | undefined;
  /** Given by commas or by repeating the flag. */
  steps: StepName[] | undefined;
}

/** A step of the chain in use or, as in `CHAIN:N`, of another; or a quotation from a past session. */
export type StepName = { step: number; chain?: string } | { reference: string };

export interface Param {
  type: keyof Values;
  help: string;
  /** What stands for the value in help, such as `N`. A `PATH` or `FILE` completes as one. */
  value?: string;
  positional?: true;
  required?: true;
  short?: string;
  choices?: readonly string[];
  /** The least that a number may be; 1 unless said. */
  least?: number;
}

/** Keyed in camelCase: `branchFrom` is the flag `--branch-from`. */
export type Params = Record<string, Param>;

export type InputOf<P extends Params> = {
  [Key in keyof P]: P[Key] extends { required: true } ? NonNullable<Values[P[Key]["type"]]>
    : Values[P[Key]["type"]];
};

/** What goes to stdout, and the exit code if it is not 0. */
export type Result = string | { text: string; exitCode: number };

export interface Command<P extends Params = Params> {
  /** As typed after `think`, such as `add` or `fractal done`. */
  name: string;
  summary: string;
  details?: string;
  params: P;
  examples: string[];
  run(input: InputOf<P>, workspace: Workspace, context: CommandContext): Result | Promise<Result>;
}

export function defineCommand<const P extends Params>(command: Command<P>): Command {
  return command as unknown as Command;
}

/** The one word that has commands under it. */
export const GROUP = "fractal";

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export const SELECTION = {
  chain: { type: "text", value: "ID", help: "Use this chain, from any folder" },
  file: { type: "text", value: "PATH", help: "Use the chain in this file" },
} as const satisfies Params;

export const DATE_FLAGS = {
  since: {
    type: "text",
    value: "DATE",
    help: "The first day: 2026-03-04, yesterday, '2 weeks ago'",
  },
  until: { type: "text", value: "DATE", help: "The last day" },
} as const satisfies Params;

export const JSON_FLAG = { type: "switch", help: "Print JSON" } as const satisfies Param;

export const AS_FLAG = {
  type: "text",
  value: "NAME",
  help: "Who is asking, for workers that share a session id or have none",
} as const satisfies Param;

/** The name that `--as` gave, as it is stored. */
export function holderNamed(given: string | undefined): string | undefined {
  return given && acceptName(given, "name", []);
}
