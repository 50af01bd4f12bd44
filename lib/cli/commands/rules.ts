import { usageError } from "../../base/error.ts";
import { asLines, jsonLine, oneLine, toJson } from "../../base/text/safe.ts";
import { plural, shellWord } from "../../base/text/wording.ts";
import { addRule, dropRule } from "../../operations/change_rules.ts";
import { readRules } from "../../operations/rules.ts";
import { ruleLine } from "../../rules/rules.ts";
import type { Suggestion } from "../../rules/suggest.ts";
import { readsTranscripts } from "../../transcripts/known_paths.ts";
import { TRANSCRIPTS_OFF } from "../wording.ts";
import { defineCommand, JSON_FLAG } from "./command.ts";
import { textOrStdin } from "./text_input.ts";

const SUGGESTIONS_SHOWN = 10;

function suggestionLines({ text, sessions, at }: Suggestion): string[] {
  return [
    `${plural(sessions, "session")}, latest ${at.slice(0, 10)}: ${toJson(oneLine(text))}`,
    `  think rules add ${shellWord(oneLine(text).replace(/^[-\s]+/, ""))}`,
  ];
}

export const rules = defineCommand({
  name: "rules",
  summary: "List, add, drop or suggest the project's standing rules",
  details:
    "Every session of the project is told its rules. `suggest` finds what you have told agents in several sessions; " +
    "reword one before you adopt it. `think redact rule:N` erases a rule from disk.",
  params: {
    action: {
      type: "text",
      positional: true,
      value: "ACTION",
      choices: ["list", "add", "drop", "suggest"],
      help: "What to do; missing, it lists them",
    },
    text: {
      type: "text",
      positional: true,
      value: "TEXT",
      help: "The rule to add, or the number of the one to drop",
    },
    revises: { type: "number", value: "N", help: "The rule that the new one replaces" },
    evidence: {
      type: "texts",
      value: "PATH[:L[-L]]",
      help: "Lines of a project file; the rule is flagged when they change",
    },
    json: JSON_FLAG,
  },
  examples: [
    "think rules add 'Open pull requests as drafts.'",
    "think rules add 'Open them ready for review.' --revises 1",
    "think rules drop 2",
    "think rules --json",
    "think rules suggest",
  ],
  async run({ action = "list", text, revises, evidence, json }, workspace, context) {
    if (action === "add") {
      if (text?.trim() === "") {
        throw usageError("the rule is empty", "write `think rules add 'TEXT'`");
      }
      return jsonLine(
        await addRule(workspace, {
          text: await textOrStdin(text, context.stdin, "rules add"),
          revises,
          evidence,
        }),
      );
    }
    if (revises !== undefined || evidence.length > 0 || (text !== undefined && action !== "drop")) {
      throw usageError(
        `\`think rules ${action}\` takes no such arguments`,
        "to add a rule: `think rules add 'TEXT'`",
      );
    }
    if (action === "drop") {
      if (!/^#?[1-9]\d{0,8}$/.test(text ?? "")) {
        throw usageError(
          "`think rules drop` needs the number of a rule",
          "`think rules` lists them",
        );
      }
      return jsonLine(await dropRule(workspace, Number(text?.replace("#", ""))));
    }
    if (action === "suggest") {
      const suggestions =
        (await (await import("../../operations/suggest_rules.ts")).suggestRules(workspace)).slice(
          0,
          SUGGESTIONS_SHOWN,
        );
      if (!readsTranscripts(workspace.places)) context.notice(TRANSCRIPTS_OFF);
      if (json) return jsonLine(suggestions);
      if (suggestions.length === 0) {
        context.notice("found no instruction that recurs");
      }
      return asLines(suggestions.flatMap(suggestionLines));
    }
    const standing = await readRules(workspace);
    if (json) return jsonLine(standing);
    if (standing.length === 0) {
      context.notice(
        "no rules yet; `think rules suggest` finds some, and `think rules add 'TEXT'` adds one",
      );
    }
    return asLines(standing.map(ruleLine));
  },
});
