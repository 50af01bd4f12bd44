import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { decode, findProgram, LINUX, POSIX, quoted, scenario, THINK } from "../support/sandbox.ts";

/** util-linux's `script` gives the command a real terminal. */
const PTY = { "script (util-linux)": LINUX && findProgram("script") };
const inTerminal = (
  words,
) => ["-qec", `stty cols 60; ${[...THINK, ...words].map(quoted).join(" ")}`, "/dev/null"];

scenario(
  "at a terminal, show wraps, indents branches, and colours unless told not to",
  async (box) => {
    await box.checkout();
    await box.quick("add", "连接池".repeat(40) + "\x1b[2J");
    const coloured = (await box.run(inTerminal(["show"]), { program: ["script"] })).stdout;
    const plain =
      (await box.run(inTerminal(["show"]), { program: ["script"], env: { NO_COLOR: "1" } })).stdout;
    assert.ok(coloured.includes("\x1b[1;33m#6") && !plain.includes("\x1b"));
    assert.equal(stripVTControlCharacters(coloured), plain);
    assert.match(plain, /^ {2}│ #4 +hypothesis/m);
    for (const line of plain.split("\r\n").slice(1)) {
      assert.ok(
        line.replace(/[连接池]/g, "  ").length <= 60,
        line,
      );
    }
    const { code, stdout } = await box.run(inTerminal(["add"]), {
      program: ["script"],
      stdin: "piped",
    });
    assert.deepEqual([code, /no text was given\r/.test(stdout)], [2, true]);
  },
  PTY,
);

scenario(
  "show --follow prints what is added, across a rewrite, until the chain is removed",
  async (box) => {
    const { chain } = await box.quick("new", "goal");
    await box.quick("add", "first");
    const child = box.spawn(inTerminal(["show", "--follow"]), {
      program: ["script"],
      stdin: "piped",
      env: { NO_COLOR: "1" },
    });
    const watchdog = setTimeout(() => child.kill("SIGKILL"), 60_000);
    const reader = child.stdout.getReader();
    let seen = "";
    const waitFor = async (pattern) => {
      while (!pattern.test(seen)) {
        const { value, done } = await reader.read();
        assert.ok(!done, `never saw ${pattern} in ${seen}`);
        seen += decode(value);
      }
    };
    await waitFor(/first/);
    await box.json("add", "second", "--because", 1);
    await waitFor(/second/);
    await box.json("redact", 1);
    await box.json("add", "third", "--revises", 1);
    await box.json("fractal", "add", "a thought");
    await waitFor(/third[^]*Now stale: #2[^]*a thought/);
    await box.json("rm", chain);
    await waitFor(/was removed/);
    assert.equal((await child.status).code, 0);
    assert.equal(seen.match(/second/g).length, 1);
    clearTimeout(watchdog);
    await Promise.all([reader.cancel(), child.stderr.cancel(), child.stdin.close()]);
  },
  PTY,
);

const EXPECTED = {
  "think re": ["recall", "redact", "resume", "retract"],
  "think fractal d": ["done"],
  "think add --ref": ["--refutes"],
  "think add --kind de": ["dead-end", "decision"],
  "think fractal tree --d": ["--depth"],
  "think setup co": ["codex", "copilot"],
  "think import no": ["notes.jsonl"],
};

const COMPLETERS = {
  bash: (line) =>
    `eval "$(think completions bash)"; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _think; printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish: (line) => `think completions fish | source; complete -C ${quoted(line)} | cut -f1`,
  // zsh completes only in its line editor, so this types into one and records what is offered.
  zsh: (line) => `
    think completions zsh > "$HOME/_think"
    cat > "$HOME/rc" <<'RC'
autoload -U compinit; fpath=($HOME $fpath); compinit -u -D
compadd() { local -a found; if [[ \${@[(I)-(O|A|D)]} == 0 ]]; then builtin compadd -O found "$@"; print -l -- $found >> $HOME/offered; fi; builtin compadd "$@"; }
finish() { print FINI""SHED; }; zle -N finish; bindkey '^G' finish
RC
    zmodload zsh/zpty; : > "$HOME/offered"; zpty shell zsh -fi
    zpty -w shell 'source $HOME/rc; print REA""DY'; zpty -r shell ignored '*READY*'
    zpty -w -n shell ${quoted(line)}$'\\t\\a'; zpty -r shell ignored '*FINISHED*'; zpty -d shell
    sort -u "$HOME/offered"`,
};

for (const [shell, completer] of Object.entries(COMPLETERS)) {
  scenario(`${shell} completes commands, flags, choices and files`, async (box) => {
    box.write("notes.jsonl", "");
    for (const [line, expected] of Object.entries(EXPECTED)) {
      const { stdout, stderr } = await box.sh(completer(line), { shell, env: { TERM: "dumb" } });
      assert.deepEqual(stdout.split("\n").filter(Boolean).sort(), expected, `${line}\n${stderr}`);
    }
  }, { POSIX, [shell]: findProgram(shell) });
}

scenario("import shows its progress at a terminal, and only there", async (box) => {
  const line = JSON.stringify({
    type: "user",
    sessionId: "s",
    message: { content: "x".repeat(2 ** 20) },
  });
  box.write("long.jsonl", `${line}\n`.repeat(10));
  assert.match(
    (await box.run(inTerminal(["import", "long.jsonl"]), { program: ["script"] })).stdout,
    /reading long\.jsonl: 8 MiB \(\d+%\)/,
  );
  assert.doesNotMatch((await box.run(["import", "long.jsonl"])).stderr, /reading/);
}, PTY);
