/**
 * Arguments to a command's input. Stock parsers read `- a bullet` as flags, and let a repeated flag
 * drop the first value; steps are free text, so this one works from the table of commands.
 */
import { type ThinkError, usageError } from "../base/error.ts";
import { asKeyword, quote } from "../base/text/wording.ts";
import { QUOTATION_REFERENCE } from "../chain/quoted.ts";
import {
  type Command,
  flagOf,
  type InputOf,
  type Param,
  type Params,
  type StepName,
} from "./commands/command.ts";
import { closest } from "./suggest.ts";

/** Each parameter's values as typed, by key. */
type Typed = Map<string, string[]>;

export const HELP_FLAGS = ["--help", "-h"];

function helpHint(command: Command): string {
  return `\`think ${command.name} --help\` explains the arguments`;
}

function flagKeys(command: Command): Map<string, string> {
  return new Map(
    Object.entries(command.params).filter(([, param]) => !param.positional).flatMap((
      [key, param],
    ) =>
      [flagOf(key), ...param.short ? [param.short] : []].map((
        flag,
      ): [string, string] => [flag, key])
    ),
  );
}

function unknownFlag(command: Command, flag: string, known: readonly string[]): ThinkError {
  const meant = closest(flag, [...known.filter((name) => name.startsWith("--")), "--help"]);
  return usageError(
    `unknown flag ${quote(flag, 60)} for \`think ${command.name}\``,
    meant ? `did you mean ${meant}?` : `if it is text, put \`--\` before it; ${helpHint(command)}`,
  );
}

/** Sorts the words into flags and positional arguments. `undefined` means that help was asked for. */
function scan(
  command: Command,
  words: readonly string[],
): { flags: Typed; rest: string[] } | undefined {
  const keys = words.some((word) => word.startsWith("-"))
    ? flagKeys(command)
    : new Map<string, string>();
  const flags: Typed = new Map();
  const rest: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    if (word === "--") return { flags, rest: rest.concat(words.slice(index + 1)) };
    if (HELP_FLAGS.includes(word)) return undefined;
    const equals = word.startsWith("--") ? word.indexOf("=") : -1;
    const flag = equals < 0 ? word : word.slice(0, equals);
    const key = keys.get(flag);
    if (key === undefined) {
      if (/^-(?![\d.])./.test(word) && !/\s/.test(word)) {
        throw unknownFlag(command, flag, [...keys.keys()]);
      }
      rest.push(word);
      continue;
    }
    const param = command.params[key];
    if (param?.type === "switch" && equals >= 0) {
      throw usageError(`${flag} takes no value`, helpHint(command));
    }
    const value = param?.type === "switch"
      ? ""
      : equals >= 0
      ? word.slice(equals + 1)
      : words[++index];
    if (value === undefined || (equals < 0 && (keys.has(value) || HELP_FLAGS.includes(value)))) {
      throw usageError(
        `${flag} needs a value`,
        `write \`${flag} ${param?.value}\`; ${helpHint(command)}`,
      );
    }
    flags.set(key, [...flags.get(key) ?? [], value]);
  }
  return { flags, rest };
}

function placePositionals(command: Command, words: readonly string[]): Typed {
  const typed: Typed = new Map();
  let rest = words;
  let last: Param | undefined;
  for (const [key, param] of Object.entries(command.params)) {
    if (!param.positional) continue;
    const count = param.type === "texts" ? rest.length : 1;
    typed.set(key, rest.slice(0, count));
    rest = rest.slice(count);
    last = param;
  }
  if (rest[0] === undefined) return typed;
  const isProse = /^(TEXT|GOAL|OUTCOME|REASON)$/.test(last?.value ?? "");
  throw usageError(
    `unexpected ${isProse ? "second text " : ""}argument ${quote(rest[0], 60)}`,
    isProse
      ? `quote the text as one argument, or send it on stdin; ${helpHint(command)}`
      : helpHint(command),
  );
}

function toNumber(command: Command, name: string, param: Param, text: string): number {
  const least = param.least ?? 1;
  // The brief writes steps as #3, and agents copy that.
  const number = /^#?\d{1,15}$/.test(text.trim()) ? Number(text.trim().replace("#", "")) : NaN;
  if (number >= least) return number;
  const several = param.type === "steps" ? "write each, as in 2,3; " : "it takes one number; ";
  const advice = /\d[,-]/.test(text) ? several : "";
  throw usageError(
    `${name} takes a whole number from ${least} up, not ${quote(text, 60)}`,
    advice + helpHint(command),
  );
}

function toStepName(command: Command, name: string, param: Param, text: string): StepName {
  const reference = text.trim().toLowerCase();
  if (QUOTATION_REFERENCE.test(reference)) return { reference };
  // `search` prints a step as `CHAIN #N`.
  const [, chain, number = text] = /^\s*([a-z]+)(?::| ?#)(#?\d+)\s*$/i.exec(text) ?? [];
  if (chain === undefined && /^\s*[a-z]{6}\b/i.test(text)) {
    throw usageError(
      `${name} takes ${param.type === "step" ? "one step" : "steps"}, as N or CHAIN:N, not ${
        quote(text, 60)
      }`,
      helpHint(command),
    );
  }
  return { chain: chain?.toLowerCase(), step: toNumber(command, name, param, number) };
}

function toText(command: Command, name: string, param: Param, text: string): string {
  if (text === "" && !param.positional) throw usageError(`${name} is empty`, helpHint(command));
  if (!param.choices) return text;
  const choice = asKeyword(text);
  if (param.choices.includes(choice)) return choice;
  const meant = closest(choice, param.choices);
  throw usageError(
    `${name} cannot be ${quote(text, 60)}`,
    `${meant ? `did you mean ${meant}? ` : ""}it is one of ${param.choices.join(", ")}`,
  );
}

function convert(
  command: Command,
  key: string,
  param: Param,
  values: readonly string[],
): InputOf<Params>[string] {
  const name = param.positional ? param.value ?? key : flagOf(key);
  const [first] = values;
  if (first === undefined) {
    throw usageError(
      `\`think ${command.name}\` needs ${name}`,
      `for example: \`${command.examples[0]}\``,
    );
  }
  if (param.type === "texts") {
    const each = param.choices ? values.flatMap((value) => value.split(",")) : values;
    return each.map((value) => toText(command, name, param, value));
  }
  if (param.type === "steps") {
    const each = values.flatMap((value) => value.split(",")).map((value) =>
      toStepName(command, name, param, value)
    );
    return [...new Map(each.map((named) => [JSON.stringify(named), named])).values()];
  }

  if (values.length > 1) {
    throw usageError(`${name} was given twice`, `give it once; ${helpHint(command)}`);
  }
  if (param.type === "switch") return true;
  if (param.type === "step") return toStepName(command, name, param, first);
  return (param.type === "number" ? toNumber : toText)(command, name, param, first);
}

/** The command's input, or `undefined` if help was asked for. It touches nothing outside. */
export function parseInput(
  command: Command,
  words: readonly string[],
): InputOf<Params> | undefined {
  const scanned = scan(command, words);
  if (!scanned) return undefined;
  const typed = new Map([...scanned.flags, ...placePositionals(command, scanned.rest)]);
  const input: InputOf<Params> = {};
  for (const [key, param] of Object.entries(command.params)) {
    const values = typed.get(key) ?? [];
    if (values.length > 0 || param.required) input[key] = convert(command, key, param, values);
    else if (param.type === "texts") input[key] = [];
    else if (param.type === "switch") input[key] = false;
  }
  return input;
}
