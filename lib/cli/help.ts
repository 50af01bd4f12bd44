/** `--help`, from the table of commands. */
import { asLines } from "../base/text/safe.ts";
import { type Command, flagOf, type Param } from "./commands/command.ts";
import { commandGroups } from "./commands/mod.ts";

const WIDTH = 96;

/** Our own help is ASCII, so a character is a column. */
function wrap(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)`, "g")) ?? [];
}

function table(rows: readonly [string, string][], column: number): string[] {
  return rows.flatMap(([term, help]) =>
    wrap(help, WIDTH - column - 4).map((line, index) =>
      `  ${(index === 0 ? term : "").padEnd(column)}  ${line}`
    )
  );
}

function termOf(key: string, param: Param): string {
  if (param.positional) return `${param.value}${param.type === "texts" ? "..." : ""}`;
  return [param.short && `${param.short},`, flagOf(key), param.value].filter(Boolean).join(" ");
}

export function commandHelp(command: Command): string {
  const params = Object.entries(command.params);
  const row = ([key, param]: [string, Param]): [string, string] => [
    termOf(key, param),
    param.choices ? `${param.help}. One of: ${param.choices.join(", ")}` : param.help,
  ];
  const positionals = params.filter(([, param]) => param.positional);
  const flags = params.filter(([, param]) => !param.positional);
  const column = Math.max(0, ...params.map(([key, param]) => termOf(key, param).length));
  const usage = positionals.map(([key, param]) =>
    param.required ? termOf(key, param) : `[${termOf(key, param)}]`
  );
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ["", title, ...lines] : [];
  return asLines([
    ...wrap(`${command.summary}. ${command.details ?? ""}`.trim(), WIDTH),
    "",
    ["Usage: think", command.name, ...usage, ...flags.length > 0 ? ["[flags]"] : []].join(" "),
    ...section("Examples:", command.examples.map((example) => `  ${example}`)),
    ...section("Arguments:", table(positionals.map(row), column)),
    ...section("Flags:", table(flags.map(row), column)),
  ]);
}

/** All commands, or those whose name starts with `group`. */
export async function overview(group = ""): Promise<string> {
  const groups = (await commandGroups()).flatMap(([title, commands]) => {
    const rows = commands.filter(({ name }) => name.startsWith(group)).map((
      { name, summary },
    ): [string, string] => [name, summary]);
    return rows.length > 0 ? ["", `${title}:`, ...table(rows, 17)] : [];
  });
  return asLines([
    "think keeps what you and your agent worked out, through compaction and across sessions.",
    "",
    "Usage: think COMMAND [arguments]",
    "",
    "Examples:",
    ...group === ""
      ? [
        "  think setup",
        '  think recall "why did we drop the cache?"',
        "  think sessions",
        "  think resume",
      ]
      : [
        '  think fractal breakdown "Speed up checkout" --into "Find the slow call" --into "Fix it"',
        "  think fractal next",
      ],
    ...groups,
    "",
    "`think COMMAND --help` explains a command. `think --version` prints the version.",
  ]);
}
