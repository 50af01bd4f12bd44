/**
 * A shell command line as its simple commands. The libraries for this read no heredocs, and do not
 * say where a word stands, which the hook needs in order to change a command.
 */

export interface Word {
  /** Without its quotes. */
  text: string;
  /** Where it ends in the line. */
  end: number;
}

export interface ShellCommand {
  /** Without redirections. */
  words: Word[];
  /** The commands of a subshell, and those of any `$(…)` in the words. */
  inner: ShellCommand[];
  heredoc?: string;
  writesFile?: true;
  /** What joins it to the next command, such as `&&` or `|`. */
  operator?: string;
}

const BLANK = /(?:[ \t\r]|\\\n)+|#.*/y;
const OPERATOR = /&&|\|[|&]?|;+|&(?!>)|\n/y;
const REDIRECTION = /(?:\d|&)?(<<<|<<-?|[<>]&|>>?|<)[ \t]*/y;
const PLAIN = /[^\s'"\\$;&|<>()]+|\$(?!\()/y;
const PLAIN_IN_QUOTES = /[^"\\$]+|\$(?!\()|\\(?![\\"$`])/y;
const SINGLE_QUOTED = /'([^']*)'?/y;
const ESCAPED = /\\([^]?)/y;
const MOST_NESTING = 20;

class Parser {
  #at = 0;
  /** The heredocs whose text starts after the present line. */
  #heredocs: { command: ShellCommand; delimiter: string }[] = [];

  constructor(readonly line: string) {}

  /** Moves past the pattern, if it comes next. */
  #take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.line) ?? undefined;
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  #readHeredocs(): void {
    for (const { command, delimiter } of this.#heredocs.splice(0)) {
      const lines: string[] = [];
      while (this.#at < this.line.length) {
        const [, text = ""] = this.#take(/([^\n]*)\n?/y) ?? [];
        if (text.trim() === delimiter) break;
        lines.push(text);
      }
      command.heredoc = lines.join("\n");
    }
  }

  /** Returns the text of a `$(…)`: its heredoc if it only prints one, and else its source. */
  #readSubstitution(command: ShellCommand, depth: number): string {
    const start = this.#at;
    const inner = this.commands(depth + 1);
    command.inner.push(...inner);
    const printed = inner[0]?.words[0]?.text === "cat" ? inner[0].heredoc : undefined;
    return printed ?? `$(${this.line.slice(start, this.#at)}`;
  }

  #readWord(command: ShellCommand, depth: number): Word {
    let text = "";
    let isInQuotes = false;
    for (;;) {
      const plain = this.#take(isInQuotes ? PLAIN_IN_QUOTES : PLAIN) ??
        this.#take(SINGLE_QUOTED) ?? this.#take(ESCAPED);
      if (plain) text += plain[1] ?? plain[0];
      else if (this.#take(/"/y)) isInQuotes = !isInQuotes;
      else if (this.#take(/\$\(/y)) text += this.#readSubstitution(command, depth);
      else return { text, end: this.#at };
    }
  }

  /** Reads a redirection, a subshell or a word. */
  #readPart(command: ShellCommand, depth: number): void {
    if (this.#take(/[<>]?\(/y)) return void command.inner.push(...this.commands(depth + 1));
    const start = this.#at;
    const [, redirection] = this.#take(REDIRECTION) ?? [];
    const word = this.#readWord(command, depth);
    if (redirection === "<<" || redirection === "<<-") {
      this.#heredocs.push({ command, delimiter: word.text });
    } else if (redirection === ">" || redirection === ">>") {
      if (word.text !== "/dev/null") command.writesFile = true;
    } else if (this.#at === start) this.#at++;
    else if (!redirection) command.words.push(word);
  }

  /** Reads up to the end of the line, or past the `)` that closes this level. */
  commands(depth: number): ShellCommand[] {
    const commands: ShellCommand[] = [];
    let command: ShellCommand | undefined;
    if (depth > MOST_NESTING) this.#at = this.line.length;
    while (this.#at < this.line.length) {
      if (this.#take(BLANK)) continue;
      if (depth > 0 && this.#take(/\)/y)) break;
      const [operator] = this.#take(OPERATOR) ?? [];
      if (operator === "\n") this.#readHeredocs();
      if (operator) {
        if (command) command.operator = operator;
        command = undefined;
        continue;
      }
      if (!command) commands.push(command = { words: [], inner: [] });
      this.#readPart(command, depth);
    }
    return commands;
  }
}

export function parseShell(line: string): ShellCommand[] {
  return new Parser(line).commands(0);
}

/** The commands and those inside them, at any depth. */
export function withInnerCommands(commands: readonly ShellCommand[]): ShellCommand[] {
  return commands.flatMap((command) => [...withInnerCommands(command.inner), command]);
}

/** Shell keywords, variables, and programs that only start another, with their own arguments. */
const PREAMBLE =
  /^(?:[{!]|do|then|else|if|while|time|sudo|command|exec|env|xargs|timeout|nice|nohup|stdbuf|\w+=[^]*)$/;
const PREAMBLE_ARGUMENT = /^(?:-.*|[\d.]+[smhd]?|(?:SIG)?(?:KILL|TERM|INT))$/;

/** A command's words from its program's name on. */
export function programWords({ words }: ShellCommand): Word[] {
  const start = words.findIndex(({ text }, index) =>
    !PREAMBLE.test(text) && !(index > 0 && PREAMBLE_ARGUMENT.test(text))
  );
  return start < 0 ? [] : words.slice(start);
}
