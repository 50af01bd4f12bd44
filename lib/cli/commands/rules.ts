import { usageError } from "../../base/error.ts";
import { asLines, jsonLine, oneLine, toJson } from "../../base/text/safe.ts";
import { dayOf, plural, quote } from "../../base/text/wording.ts";
import { type Proposal, restsOnUser } from "../../learn/proposals.ts";
import { addRule, dropRule } from "../../operations/change_rules.ts";
import { HOW_TO_LEARN } from "../../operations/learning_backlog.ts";
import { NO_WORD_OF_USER, propose, readProposals, settle } from "../../operations/proposals.ts";
import { readRules } from "../../operations/rules.ts";
import type { CommandContext } from "../../platform/context.ts";
import { ruleLine } from "../../rules/rules.ts";
import type { Workspace } from "../../store/workspace.ts";
import { readsTranscripts } from "../../transcripts/known_paths.ts";
import { TRANSCRIPTS_OFF } from "../wording.ts";
import { defineCommand, type InputOf, JSON_FLAG, type Params } from "./command.ts";
import { EVIDENCE_FLAG } from "./step_links.ts";
import { textOrStdin } from "./text_input.ts";

const PARAMS = {
  action: {
    type: "text",
    positional: true,
    value: "ACTION",
    choices: ["list", "add", "drop", "propose", "suggest", "adopt", "reject"],
    help: "What to do; missing, it lists them",
  },
  words: {
    type: "texts",
    positional: true,
    value: "TEXT",
    help: "The rule to add or propose, or the numbers to drop, adopt or reject",
  },
  revises: {
    type: "number",
    value: "N",
    help: "The rule, or the proposal, that the new one replaces",
  },
  because: { type: "steps", value: "REF,REF", help: "The quotations that a proposal rests on" },
  evidence: EVIDENCE_FLAG,
  json: JSON_FLAG,
} as const satisfies Params;

type Input = InputOf<typeof PARAMS>;
type Action = (input: Input, workspace: Workspace, context: CommandContext) => Promise<string>;

const USAGES: Record<string, string> = {
  add: "think rules add 'TEXT'",
  propose: "think rules propose 'TEXT' --because REF,REF",
  drop: "think rules drop N",
  adopt: "think rules adopt N N",
  reject: "think rules reject N N",
};

function misuse({ action = "list" }: Input, cause: string): Error {
  return usageError(
    `\`think rules ${action}\` ${cause}`,
    `write \`${USAGES[action] ?? USAGES.add}\``,
  );
}

function textIn(input: Input, { stdin }: CommandContext): Promise<string> {
  const [text, second] = input.words;
  if (second !== undefined) {
    throw misuse(input, `takes one text in quotes, and no second, ${quote(second, 60)}`);
  }
  if (text?.trim() === "") {
    throw usageError("the rule is empty", `write \`${USAGES[input.action ?? "add"]}\``);
  }
  return Promise.resolve(textOrStdin(text, stdin, `rules ${input.action}`));
}

function numbersIn(input: Input, what: string): number[] {
  const words = input.words.flatMap((word) => word.split(",")).filter((word) => word.trim() !== "");
  if (words.length === 0 || !words.every((word) => /^\s*#?[1-9]\d{0,8}\s*$/.test(word))) {
    throw misuse(input, `needs the number of a ${what}`);
  }
  return words.map((word) => Number(word.replace("#", "")));
}

function proposalLines(proposal: Proposal): string[] {
  const { suggestion, text, sessions, at, firstAt, quotes } = proposal;
  const days = [...new Set([dayOf(firstAt), dayOf(at)])].join(" to ");
  return [
    `${suggestion}. ${oneLine(text)}`,
    `   ${plural(sessions, "session")}, ${days}${
      restsOnUser(proposal) ? "" : `; ${NO_WORD_OF_USER}`
    }`,
    ...quotes.map((said) =>
      `   ${oneLine(`${said.reference} [${said.speaker}; ${dayOf(said.at)}]`)} ${toJson(said.text)}`
    ),
  ];
}

function settling(verdict: "adopt" | "reject"): Action {
  return async (input, workspace, { stdout }) => {
    // Printed one by one: if a later one fails, these have still happened.
    for await (const settled of settle(workspace, verdict, numbersIn(input, "suggestion"))) {
      stdout.write(jsonLine(settled));
    }
    return "";
  };
}

const ACTIONS: Record<string, Action> = {
  async list({ json }, workspace, { notice }) {
    const standing = await readRules(workspace);
    if (json) return jsonLine(standing);
    if (standing.length === 0) {
      notice(`no rules yet; \`think rules add 'TEXT'\` adds one, and ${HOW_TO_LEARN} finds some`);
    }
    return asLines(standing.map(ruleLine));
  },
  async add(input, workspace, context) {
    return jsonLine(
      await addRule(workspace, {
        text: await textIn(input, context),
        revises: input.revises,
        evidence: input.evidence,
      }),
    );
  },
  async drop(input, workspace) {
    const [number = 0, second] = numbersIn(input, "rule");
    if (second) throw misuse(input, "takes one number");
    return jsonLine(await dropRule(workspace, number));
  },
  async propose(input, workspace, context) {
    const { because = [], revises } = input;
    const references = because.flatMap((name) => "reference" in name ? name.reference : []);
    if (references.length === 0 || references.length < because.length) {
      throw misuse(input, "needs the references of quotations, as `think learn` prints them");
    }
    return jsonLine(
      await propose(workspace, { text: await textIn(input, context), references, revises }),
    );
  },
  async suggest({ json }, workspace, { notice }) {
    const isOn = readsTranscripts(workspace.places);
    const open = isOn ? (await readProposals(workspace)).filter(({ fate }) => fate === "open") : [];
    if (open.length === 0) {
      notice(
        isOn ? `no proposals; ${HOW_TO_LEARN} draws some from past sessions` : TRANSCRIPTS_OFF,
      );
    }
    if (json) return jsonLine(open.map(({ fate: _fate, steps: _steps, ...shown }) => shown));
    const closing = open.length > 0
      ? ["`think rules adopt N` makes one a rule, and `think rules reject N` drops it for good."]
      : [];
    return asLines([...open.flatMap(proposalLines), ...closing]);
  },
  adopt: settling("adopt"),
  reject: settling("reject"),
};

function hasStrayArguments({ action = "list", words, revises, because, evidence }: Input): boolean {
  const takesText = action === "add" || action === "propose";
  return (words.length > 0 && !USAGES[action]) || (revises !== undefined && !takesText) ||
    (because !== undefined && action !== "propose") || (evidence.length > 0 && action !== "add");
}

export const rules = defineCommand({
  name: "rules",
  summary: "Keep the project's standing rules, and review proposed ones",
  details:
    "Every session of the project is told its rules. An agent may `propose` one, `suggest` lists the proposals " +
    "with their evidence, and you `adopt` or `reject` them. `think redact rule:N` erases a rule from disk.",
  params: PARAMS,
  examples: [
    "think rules add 'Open pull requests as drafts.'",
    "think rules add 'Open them ready for review.' --revises 1",
    "think rules drop 2",
    "think rules --json",
    "think rules suggest",
  ],
  run(input, workspace, context) {
    if (hasStrayArguments(input)) throw misuse(input, "takes no such arguments");
    return ACTIONS[input.action ?? "list"]?.(input, workspace, context) ?? "";
  },
});
