/** Which command the first words name. There is no prefix matching: a typo never becomes a step. */
import { type ThinkError, usageError } from "../base/error.ts";
import { quote } from "../base/text/wording.ts";
import { type Command, GROUP } from "./commands/command.ts";
import { COMMAND_LOADERS } from "./commands/mod.ts";
import { HELP_FLAGS } from "./parse.ts";
import { closest } from "./suggest.ts";

export type Invocation =
  | { type: "command"; load: () => Promise<Command>; words: string[] }
  | { type: "overview"; group?: string }
  | { type: "version" };

function unknownCommand(word: string, inGroup: boolean): ThinkError {
  const names = [...COMMAND_LOADERS.keys()];
  const grouped = names.filter((name) => name.startsWith(`${GROUP} `)).map((name) =>
    name.slice(GROUP.length + 1)
  );
  const plain = [...names.filter((name) => !name.includes(" ")), GROUP, "--help", "--version"];
  const near = inGroup || grouped.includes(word) ? undefined : closest(word, plain);
  const nearInGroup = closest(word, grouped);
  const meant = near ?? (nearInGroup && `${GROUP} ${nearInGroup}`);
  return usageError(
    `unknown command ${quote(inGroup ? `${GROUP} ${word}` : word, 60)}`,
    `${meant ? `did you mean \`think ${meant}\`? ` : ""}\`think ${
      inGroup ? `${GROUP} ` : ""
    }--help\` lists the commands`,
  );
}

export function dispatch(args: readonly string[]): Invocation {
  // `think --chain ID add …` reads as naturally as the flag at the end.
  const flagWords = /^--(chain|file)$/.test(args[0] ?? "")
    ? 2
    : /^--(chain|file)=/.test(args[0] ?? "")
    ? 1
    : 0;
  const [first, ...rest] = args.slice(flagWords);
  if (first === "--version" || first === "-V") return { type: "version" };
  if (first === "help" && rest[0] !== undefined && rest[0] !== "help") {
    return dispatch([...rest.slice(0, 2), "--help"]);
  }
  if (first === undefined && flagWords > 0) {
    throw usageError("no command was given", "`think --help` lists the commands");
  }
  if (first === undefined || first === "help" || HELP_FLAGS.includes(first)) {
    return { type: "overview" };
  }
  const inGroup = first === GROUP;
  const word = inGroup ? rest.shift() : first;
  if (word === undefined || HELP_FLAGS.includes(word)) return { type: "overview", group: GROUP };
  const load = COMMAND_LOADERS.get(inGroup ? `${GROUP} ${word}` : word);
  if (!load) throw unknownCommand(word, inGroup);
  return { type: "command", load, words: [...args.slice(0, flagWords), ...rest] };
}

/** The hook puts `--agent ID` straight after the name of any command that a subagent runs. */
export function withoutAgentFlag(
  args: readonly string[],
): { args: readonly string[]; subagent?: string } {
  const at = args.slice(0, 5).indexOf("--agent");
  const isFlag = at > 0 && args[at - 1] !== "--" && args[at + 1] !== undefined;
  return isFlag ? { args: args.toSpliced(at, 2), subagent: args[at + 1] } : { args };
}
