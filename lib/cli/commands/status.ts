import { asLines, jsonLine, oneLine } from "../../base/text/safe.ts";
import { cutEnd } from "../../base/text/shorten.ts";
import { minuteOf, plural } from "../../base/text/wording.ts";
import { backlogLine } from "../../operations/learning_backlog.ts";
import { type OpenChain, type ProjectStatus, projectStatus } from "../../operations/status.ts";
import { ruleLine } from "../../rules/rules.ts";
import { deletionLine, sessionCountLine } from "../../transcripts/session_counts.ts";
import { TRANSCRIPTS_OFF } from "../wording.ts";
import { defineCommand, JSON_FLAG } from "./command.ts";

const MOST = { chains: 5, items: 2, leftOpen: 8, rules: 8, added: 5 };
const LINE_BYTES = 160;

function firstOf<T>(
  all: readonly T[],
  most: number,
  linesOf: (each: T) => string | string[],
  more: (count: number) => string,
): string[] {
  return [
    ...all.slice(0, most).flatMap(linesOf),
    ...all.length > most ? [more(all.length - most)] : [],
  ];
}

function chainLines({ chain, goal, updatedAt, next, questions, secondLook }: OpenChain): string[] {
  const groups = [["next", next], ["open", questions], ["second look", secondLook]] as const;
  return [
    `  ${chain}  ${minuteOf(updatedAt)}  ${goal}`,
    ...groups.flatMap(([title, items]) =>
      firstOf(
        items,
        MOST.items,
        ({ step, thought, text, reason }) =>
          `    ${title}: ${step ? `#${step}` : thought} ${reason ? `(${reason}) ` : ""}${text}`,
        (count) => `    ${title}: ${count} more`,
      )
    ),
  ];
}

function statusText({ chains, rules, sessions, added, ...more }: ProjectStatus): string {
  const titled = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${title}:`, ...lines] : [`${title}: none`];
  return asLines([
    ...titled(
      "Open chains",
      firstOf(chains, MOST.chains, chainLines, (count) => `  ${count} more: think list`),
    ),
    ...more.leftOpen.length === 0 ? [] : titled(
      "Left open by earlier work",
      firstOf(
        more.leftOpen,
        MOST.leftOpen,
        ({ chain, step, thought, text }) => `  ${chain}:${step ?? thought} ${text}`,
        (count) => `  ${count} more: think recall --kind next`,
      ),
    ),
    ...titled(
      "Rules",
      firstOf(
        rules,
        MOST.rules,
        (rule) => `  ${ruleLine({ ...rule, text: cutEnd(rule.text, 80) })}`,
        (count) => `  ${count} more: think rules`,
      ),
    ),
    ...more.proposals > 0
      ? [`  ${plural(more.proposals, "proposal")} to review: think rules suggest`]
      : [],
    `Recall: ${
      more.readsTranscripts ? sessionCountLine(sessions).replace(/^recall /, "") : TRANSCRIPTS_OFF
    }`,
    ...more.unread.sessions > 0 ? [`  ${backlogLine(more.unread)}`] : [],
    ...more.deletions.map((deletion) => `  ${deletionLine(deletion)}`),
    ...titled(
      "Added by hooks lately",
      added.slice(0, MOST.added).map(({ at, host, session = "", what, bytes }) =>
        `  ${minuteOf(at)}  ${host} session ${session.slice(0, 13)}  ${what}, ${
          plural(bytes, "byte")
        }`
      ),
    ),
  ].map((line) =>
    " ".repeat(line.search(/\S/)) + cutEnd(oneLine(line.trimStart().slice(0, 1000)), LINE_BYTES)
  ));
}

export const status = defineCommand({
  name: "status",
  summary: "Show what is open, the rules, and what the hooks added lately",
  params: { json: JSON_FLAG },
  examples: ["think status", "think status --json"],
  async run({ json }, workspace) {
    const found = await projectStatus(workspace);
    return json ? jsonLine(found) : statusText(found);
  },
});
