/**
 * Completion scripts for bash, zsh and fish, made from the table of commands. Our own, because the
 * libraries' scripts start the program on every Tab, or need their own argument parser.
 */
import { asLines } from "../../base/text/safe.ts";
import { shellWord } from "../../base/text/wording.ts";
import { type Command, flagOf, GROUP, type Param } from "./command.ts";

interface Word {
  word: string;
  help: string;
}

function flagsOf(command: Command): [flag: string, param: Param][] {
  const params = {
    ...command.params,
    help: { type: "switch", help: "Explain this command" } as Param,
  };
  return Object.entries(params).filter(([, param]) => !param.positional).map((
    [key, param],
  ) => [flagOf(key), param]);
}

function positionalOf(command: Command): Param | undefined {
  return Object.values(command.params).find((param) => param.positional);
}

function takesPath(param: Param | undefined): boolean {
  return /^(PATH|FILE)/.test(param?.value ?? "");
}

/** The words that may follow `think`, and those that may follow `think fractal`. */
function wordsOf(commands: readonly Command[]): { first: Word[]; second: Word[] } {
  const words = commands.map(({ name, summary }) => ({ word: name, help: summary }));
  const isGrouped = ({ word }: Word): boolean => word.startsWith(`${GROUP} `);
  return {
    first: [...words.filter((word) => !isGrouped(word)), {
      word: GROUP,
      help: "Work with the tree of sub-problems",
    }],
    second: words.filter(isGrouped).map(({ word, help }) => ({
      word: word.slice(GROUP.length + 1),
      help,
    })),
  };
}

function bash(commands: readonly Command[]): string[] {
  const { first, second } = wordsOf(commands);
  const names = (words: readonly Word[]): string => words.map(({ word }) => word).join(" ");
  const offer = (param: Param | undefined): string =>
    takesPath(param) ? "files=1" : `words=${shellWord(param?.choices?.join(" ") ?? "")}`;
  const cases = commands.flatMap((command) => {
    const flags = flagsOf(command);
    return [
      `    "${command.name}")`,
      '      case "$previous" in',
      ...flags.filter(([, param]) => param.type !== "switch")
        .map(([flag, param]) =>
          `        ${flag}${param.short ? `|${param.short}` : ""}) ${offer(param)} ;;`
        ),
      `        *) if [[ $current == -* ]]; then words='${
        flags.map(([flag]) => flag).join(" ")
      }'; else ${offer(positionalOf(command))}; fi ;;`,
      "      esac ;;",
    ];
  });
  return [
    "_think() {",
    '  local current="${COMP_WORDS[COMP_CWORD]}" previous="${COMP_WORDS[COMP_CWORD-1]}"',
    '  local command="${COMP_WORDS[1]}" words="" files="" word',
    `  if ((COMP_CWORD == 1)); then command=""; elif [[ $command == ${GROUP} ]] && ((COMP_CWORD > 2)); then command="${GROUP} \${COMP_WORDS[2]}"; fi`,
    '  case "$command" in',
    `    "") words='${names(first)} --help --version' ;;`,
    `    ${GROUP}) words='${names(second)}' ;;`,
    ...cases,
    "  esac",
    "  COMPREPLY=()",
    '  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(',
    '    if [[ $files ]]; then compgen -f -- "$current"; else compgen -W "$words" -- "$current"; fi',
    "  )",
    "}",
    "complete -o filenames -F _think think",
  ];
}

function zsh(commands: readonly Command[]): string[] {
  const { first, second } = wordsOf(commands);
  const described = (words: readonly Word[]): string =>
    words.map(({ word, help }) => shellWord(`${word}:${help}`)).join(" ");
  const action = (param: Param): string =>
    takesPath(param) ? "_files" : param.choices ? `(${param.choices.join(" ")})` : " ";
  const cases = commands.map((command) => {
    const positional = positionalOf(command);
    const specs = flagsOf(command).flatMap(([flag, param]) => {
      const repeat = param.type === "texts" || param.type === "steps" ? "*" : "";
      const value = param.type === "switch" ? "" : `:value:${action(param)}`;
      const help = param.help.replace(/[[\]\\]/g, "\\$&");
      return [flag, ...param.short ? [param.short] : []].map((name) =>
        `${repeat}${name}[${help}]${value}`
      );
    });
    if (positional) specs.push(`*:argument:${action(positional)}`);
    return `    "${command.name}") _arguments ${specs.map(shellWord).join(" ")} ;;`;
  });
  return [
    "#compdef think",
    "_think() {",
    "  local command=${words[2]}",
    "  local -a offered",
    `  if ((CURRENT == 2)); then offered=(${
      described(first)
    }); _describe command offered; return; fi`,
    "  shift words; ((CURRENT--))",
    `  if [[ $command == ${GROUP} ]]; then`,
    `    if ((CURRENT == 2)); then offered=(${
      described(second)
    }); _describe command offered; return; fi`,
    `    command="${GROUP} \${words[2]}"; shift words; ((CURRENT--))`,
    "  fi",
    '  case "$command" in',
    ...cases,
    "  esac",
    "}",
    'if [[ ${funcstack[1]} == _think ]]; then _think "$@"; else compdef _think think; fi',
  ];
}

function fish(commands: readonly Command[]): string[] {
  const { first, second } = wordsOf(commands);
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const when = (name: string): string => `complete -c think -n ${quoted(`__think_in "${name}"`)}`;
  const offer = (param: Param): string =>
    takesPath(param) ? " -F" : param.choices ? ` -a ${quoted(param.choices.join(" "))}` : "";
  return [
    "function __think_in",
    "    set -l words (commandline -opc)",
    '    set -l name "$words[2]"',
    `    test "$name" = ${GROUP} -a (count $words) -gt 2; and set name "${GROUP} $words[3]"`,
    '    test "$name" = "$argv[1]"',
    "end",
    "complete -c think -f",
    ...first.map(({ word, help }) => `${when("")} -a ${word} -d ${quoted(help)}`),
    ...second.map(({ word, help }) => `${when(GROUP)} -a ${word} -d ${quoted(help)}`),
    ...commands.flatMap((command) => {
      const positional = positionalOf(command);
      const flags = flagsOf(command).map(([flag, param]) => {
        const short = param.short ? ` -s ${param.short.slice(1)}` : "";
        const value = param.type === "switch"
          ? ""
          : `${takesPath(param) ? " -r" : " -x"}${offer(param)}`;
        return `${when(command.name)} -l ${flag.slice(2)}${short}${value} -d ${quoted(param.help)}`;
      });
      return positional && offer(positional)
        ? [...flags, when(command.name) + offer(positional)]
        : flags;
    }),
  ];
}

export function completionScript(shell: string, commands: readonly Command[]): string {
  return asLines((shell === "bash" ? bash : shell === "zsh" ? zsh : fish)(commands));
}
