/** The brief's lines on how the work stands: runs, the plan, commits, files and to-do items. */

import { nameOf, oneLine, printable, toJson } from "../../base/text/safe.ts";
import { cutEnd, fitsIn } from "../../base/text/shorten.ts";
import { plural, someOf } from "../../base/text/wording.ts";
import type { RunSummary } from "../../session/runs.ts";
import type { Dated, Work, WorkState } from "../../session/work.ts";
import type { Part, Section } from "../entry.ts";
import type { EntryKind } from "../order.ts";

/** Unless it says otherwise, a line is under its section's name, is state, and gets room in its turn. */
export interface WorkLine {
  section: Section;
  heading?: string;
  kind?: EntryKind;
  priority?: number;
  at?: string;
  parts: Part[];
}

const BYTES = {
  output: 130,
  command: 300,
  files: 300,
  title: 100,
  plan: 400,
  reply: 200,
  handedOverReply: 1500,
};
const MOST_COMMITS = 3;
const MOST_TODOS = 6;

const FROM_HEREDOC_ON = /((?<!<)<<-?\s*['"]?\w+[^\n]*)\n[^]*/;
const CODE_BLOCK = /^ *```[^]*?^ *```/gm;
const HEADING_LINE = /^#+ .*/gm;

function commandText(line: string): string {
  const kept = cutEnd(line.replace(FROM_HEREDOC_ON, "$1"), BYTES.command);
  // A line break must be kept for the command to run again, and must not start a line of the brief.
  const shown = kept.includes("\n") ? toJson(kept) : `\`${printable(kept)}\``;
  return kept === line ? shown : `${shown} (cut)`;
}

function runText({ line, folder }: RunSummary): string {
  return commandText(line) + (folder ? ` in ${oneLine(folder)}` : "");
}

function resultText(run: RunSummary, ending: string): string {
  const facts = [ending];
  if (run.isBeforeEdit && !run.laterLine) facts.push("not run again since the last edit");
  if (run.quoted) {
    facts.push(`output ${toJson(cutEnd(run.quoted.replace(/\s+/g, " "), BYTES.output))}`);
  }
  const later = run.laterLine ? `. Later, ${commandText(run.laterLine)} exited 0` : "";
  return `${runText(run)}${run.byUser ? " (run by the user)" : ""}: ${facts.join(", ")}${later}`;
}

/** Names the files of one folder together, as in `src/{a.ts, b.ts}`. */
function groupedPaths(files: readonly Dated[]): string {
  const byFolder = Map.groupBy(files, ({ text }) => /^.*[/\\]/.exec(text)?.[0] ?? "");
  const groups = [...byFolder].map(([folder, group]) => {
    const names = group.map(({ text }) => text.slice(folder.length)).join(", ");
    return folder && group.length > 1 ? `${folder}{${names}}` : folder + names;
  });
  return oneLine(groups.join(", "));
}

function filesText(files: readonly Dated[]): string {
  let count = 1;
  while (count < files.length && fitsIn(groupedPaths(files.slice(0, count + 1)), BYTES.files)) {
    count++;
  }
  const more = count < files.length ? ` and ${files.length - count} more` : "";
  return groupedPaths(files.slice(0, count)) + more;
}

/** A plan's title and its prose. Its other headings say nothing without what stands under them. */
function planText(plan: string): string {
  const [, title] = /^#+ (.*)/.exec(plan) ?? [];
  const prose = plan.replace(CODE_BLOCK, "…").replace(HEADING_LINE, "").trim();
  return title ? `${title}: ${prose}` : prose;
}

function titleText(text: string): string {
  return toJson(cutEnd(text, BYTES.title));
}

function runningText(run: RunSummary): string {
  const { id = "", requestsSince } = run;
  const age = requestsSince > 0
    ? ` (started ${plural(requestsSince, "request")} ago; no end is on record)`
    : "";
  return `${runText(run)}, as ${nameOf(id)}${age}`;
}

export function runningLines({ subagents, running }: Work): WorkLine[] {
  const texts = [
    ...subagents.map(({ id, task }) => `subagent ${nameOf(id)}: ${titleText(task)}`),
    ...running.map(runningText),
  ];
  return texts.map((text) => ({ section: "Still running", parts: [text] }));
}

export function stateLines(state: WorkState, isAfterRecord: (at?: string) => boolean): WorkLine[] {
  const { failing, unclear, plan, tests, commits, files, todos } = state;
  const lines: WorkLine[] = [];
  for (const run of failing) {
    lines.push({ section: "Failing", at: run.at, parts: [resultText(run, `exit ${run.outcome}`)] });
  }
  for (const run of unclear) {
    const ending = typeof run.outcome === "number"
      ? "the line hides its exit code"
      : "no exit code";
    lines.push({ section: "Runs to check", at: run.at, parts: [resultText(run, ending)] });
  }
  if (plan) {
    const parts = [cutEnd(oneLine(planText(plan.text)), BYTES.plan)];
    lines.push({ section: "Approved plan", at: plan.at, parts });
  }
  // A command that is cut could not be run again.
  if (tests && fitsIn(tests.line, BYTES.command)) {
    const hasPassedSince = tests.outcome === 0 && !tests.line.includes("|") &&
      [...failing, ...unclear].some(({ at = "" }) => at < (tests.at ?? ""));
    const result = hasPassedSince ? ", which exited 0 later than a run above" : "";
    lines.push({ section: "Tests were run with", parts: [runText(tests) + result] });
  }
  if (commits.length > 0) {
    const subjects = commits.slice(0, MOST_COMMITS).map(({ text }) => titleText(text));
    lines.push({ section: "Latest commits", at: commits[0]?.at, parts: [subjects.join(", ")] });
  }
  for (const group of Map.groupBy(files, ({ at }) => isAfterRecord(at)).values()) {
    lines.push({ section: "Files changed", at: group[0]?.at, parts: [filesText(group)] });
  }
  if (todos.length > 0) {
    const { editsSinceTodos: edits } = state;
    const age = edits > 0 ? ` (the list was last updated ${plural(edits, "edit")} ago)` : "";
    lines.push({
      section: "Open to-do items",
      parts: [someOf(todos.map(titleText), MOST_TODOS) + age],
    });
  }
  return lines;
}

/** A reader who takes over has only this to tell how far the work got, so it gets room early. */
export function endingLines({ state, handover }: Work): WorkLine[] {
  const { lastReply, stop } = state ?? {};
  const kind = handover ? "ending" : "state";
  const lines: WorkLine[] = [];
  if (lastReply) {
    const text = {
      text: lastReply.text,
      mostBytes: handover ? BYTES.handedOverReply : BYTES.reply,
    };
    lines.push({
      section: "The agent's last message",
      kind,
      at: lastReply.at,
      parts: ['"', text, '"'],
    });
  }
  if (stop && handover) {
    lines.push({ section: "Why it stopped", kind, at: stop.at, parts: [titleText(stop.text)] });
  }
  return lines;
}
