/** The work so far, from the session's transcript. None of it is ours to vouch for. */

import { nameOf, oneLine, printable, toJson } from "../../base/text/safe.ts";
import { cutEnd, fitsIn } from "../../base/text/shorten.ts";
import { someOf } from "../../base/text/wording.ts";
import type { NoteLabel } from "../../session/lasting_notes.ts";
import type { Quotation } from "../../session/requests.ts";
import type { RunSummary } from "../../session/runs.ts";
import type { Dated } from "../../session/work.ts";
import type { Entry, Part, Section, Tier } from "../entry.ts";
import type { Purpose } from "../key_sentences.ts";
import type { Material } from "../material.ts";

const OUTPUT_BYTES = 130;
const COMMAND_BYTES = 300;
const FILES_BYTES = 420;
const MOST_COMMITS = 5;
const MOST_TODOS = 6;

/** When notes outgrow the room, rules and dead ends stay. */
const NOTE_WORTH: Record<NoteLabel, number> = {
  "Rule": 5,
  "Ruled out": 4,
  "No longer true": 3,
  "Decided": 2,
  "Found": 1,
  "Open": 0,
};

function commandText({ line, wasCut, folder }: RunSummary): string {
  const kept = cutEnd(line, COMMAND_BYTES);
  // A line break must be kept for it to run again, and must not start a line of the brief.
  const shown = kept.includes("\n") ? toJson(kept) : `\`${printable(kept)}\``;
  return shown + (wasCut ? " (heredoc cut)" : kept === line ? "" : " (cut)") +
    (folder ? ` in ${oneLine(folder)}` : "");
}

function failureText(run: RunSummary): string {
  const { outcome, failure, isBeforeEdit, byUser } = run;
  return [
    commandText(run),
    byUser ? " (run by the user)" : "",
    typeof outcome === "number" ? `: exit ${outcome}` : ": no exit code",
    isBeforeEdit ? ", not run again since the last edit" : "",
    failure === undefined
      ? ""
      : `, output ${toJson(cutEnd(failure.replace(/\s+/g, " "), OUTPUT_BYTES))}`,
  ].join("");
}

/** Those of one folder together, as in `src/{a.ts, b.ts}`. A list that is not whole says so. */
function filesText(files: readonly Dated[]): string {
  const joined = (count: number): string =>
    [...Map.groupBy(files.slice(0, count), ({ text }) => /^.*[/\\]/.exec(text)?.[0] ?? "")].map(
      ([folder, group]) => {
        const names = group.map(({ text }) => oneLine(text.slice(folder.length))).join(", ");
        return oneLine(folder) + (folder && group.length > 1 ? `{${names}}` : names);
      },
    ).join(", ");
  let count = 1;
  while (count < files.length && fitsIn(joined(count + 1), FILES_BYTES)) count++;
  return joined(count) + (count < files.length ? ` and ${files.length - count} more` : "");
}

function quoted(text: string, purpose: Purpose, most?: number): Part[] {
  return ['"', { text, purpose, mayCut: true, most }, '"'];
}

function quotationParts({ occasion, text }: Quotation): Part[] {
  const lead = occasion
    ? `(${occasion.verb} ${
      toJson(cutEnd(occasion.subject, occasion.verb === "asked" ? 160 : 70))
    }) `
    : "";
  return [lead, ...quoted(text, "rule")];
}

/** A plan's title and the steps or headings under it. */
function planOutline(plan: string): string {
  const lines = plan.replace(/^ *```[^]*?^ *```/gm, "").split("\n");
  const headings = lines.filter((line) =>
    /^#{1,3} /.test(line) &&
    !/^#+ (?:Context|Summary|Overview|Problem|Verification|Changes|Implementation)\s*$/i.test(line)
  );
  const outline = headings.length > 2 ? headings : lines.filter((line) => /^\S/.test(line));
  return outline.map((line) => line.replace(/^#+ /, "")).join("\n");
}

export function workEntries({ view, work }: Material): Entry[] {
  if (!work) return [];
  const {
    quotations,
    openRequest,
    assignment,
    plan,
    commits,
    failing,
    running,
    subagents,
    tests,
    files,
    todos,
    lastReply,
  } = work;
  const lastStep = view?.chain.steps.findLast(Boolean);
  const isLater = (at: string | undefined): boolean =>
    lastStep !== undefined && (at ?? "") > lastStep.at;
  const mark = `after #${lastStep?.step}`;
  const legend =
    [...quotations, openRequest, plan, commits[0], ...failing, files[0], lastReply].some((item) =>
        isLater(item?.at)
      )
      ? ` "${mark}" marks what came after the last step, which the record does not know of.`
      : "";
  const intro = [`From the session's transcript.${legend}`, ...work.cautions].join(" ");

  const entries: Entry[] = [];
  /** Within a tier, what is added first gets room first, unless it has a `worth`. */
  function add(
    section: Section,
    tier: Tier,
    parts: Part[],
    { at, heading = section, worth = -entries.length }: {
      at?: string;
      heading?: string;
      worth?: number;
    } = {},
  ): void {
    entries.push({
      section,
      headings: [intro, heading],
      tier,
      worth,
      parts: () => [isLater(at) ? `- (${mark}) ` : "- ", ...parts],
    });
  }

  if (openRequest) {
    const heading = `The user's last request, ${
      openRequest.isStarted ? "in progress" : "not answered yet"
    }`;
    add("The last request", "request", quoted(openRequest.text, "rule"), {
      at: openRequest.at,
      heading,
    });
  }
  if (assignment) {
    add("The parent agent's last request", "request", quoted(assignment.text, "statement"));
  }
  for (const quotation of quotations) {
    add("The user's words", "user", quotationParts(quotation), {
      ...quotation,
      heading: "The user's words, oldest first",
    });
  }
  work.notes.forEach(({ label, text, isVerbatim }, index) => {
    const lead = isVerbatim ? "Rule, in the user's words: " : label ? `${label}: ` : "";
    add("Lasting notes", "lasting", [
      lead,
      ...isVerbatim ? quoted(text, "rule") : [{ text, purpose: "rule" as const, mayCut: true }],
    ], {
      heading:
        "Lasting notes, in the words of earlier summaries (the newest summary overrides them)",
      worth: NOTE_WORTH[label ?? "Found"] + index / work.notes.length,
    });
  });
  work.points.forEach(({ text, worth }, index) => {
    add("Earlier summaries", "earlier", [{ text, purpose: "rule", mayCut: true }], {
      heading: "In the words of earlier summaries (the work has moved on since)",
      worth: worth - index / work.points.length,
    });
  });
  for (const run of failing) add("Failing", "state", [failureText(run)], run);
  for (const { id, task } of subagents) {
    add("Still running", "state", [`subagent ${nameOf(id)}: `, ...quoted(task, "statement", 120)]);
  }
  for (const run of running.slice(-3)) {
    add("Still running", "state", [commandText(run), run.id ? `, as ${nameOf(run.id)}` : ""]);
  }
  if (plan) add("Approved plan", "state", [cutEnd(oneLine(planOutline(plan.text)), 400)], plan);
  if (tests) add("Tests", "state", [commandText(tests)], { heading: "Tests were run with" });
  if (commits.length > 0) {
    const subjects = commits.slice(0, MOST_COMMITS).map(({ text }) => toJson(cutEnd(text, 100)));
    add("Commits", "progress", [subjects.join(", ")], {
      at: commits[0]?.at,
      heading: "Latest commits",
    });
  }
  for (const group of Map.groupBy(files, ({ at }) => isLater(at)).values()) {
    add("Files changed", "progress", [filesText(group)], { at: group[0]?.at });
  }
  if (todos.length > 0) {
    add("Open to-do items", "progress", [
      someOf(todos.map((text) => toJson(cutEnd(text, 100))), MOST_TODOS),
    ]);
  }
  if (lastReply) {
    add(
      "The agent's last message",
      "progress",
      quoted(lastReply.text, "statement", 200),
      lastReply,
    );
  }
  return entries;
}
