/** The chain as Markdown, for a pull request. It says "step 7", since GitHub reads #7 as an issue. */
import { oneLine } from "../base/text/safe.ts";
import { plural } from "../base/text/wording.ts";
import { withAmendments } from "../chain/amendments.ts";
import { allSteps } from "../chain/chain.ts";
import { formatCitation } from "../chain/citation.ts";
import {
  fateLabels,
  kindLabel,
  linkLabels,
  outcomesOf,
  placeLabels,
  planProgress,
  spell,
  type Spelling,
  statusLine,
  withOutcomes,
  writerLabels,
} from "../chain/labels.ts";
import { isVoid, stepStatus } from "../chain/status.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { hasConflict, outline, type Thought } from "../tree/tree.ts";
import { codeSpan, inlineText, quotedText } from "./markdown_escape.ts";
import {
  type Headline,
  headlineOf,
  highlightsOf,
  type Point,
  repeatsLongGoal,
  splitGoal,
} from "./overview.ts";

const SPELLING: Spelling = {
  step: (number) => `step ${number}`,
  name: (name) => codeSpan(oneLine(name)),
};

function notesOn(view: ChainView, step: Step): string[] {
  const { standing, evidence } = view;
  return [
    ...fateLabels(view, step).map((label) => `**${spell(label, SPELLING)}**`),
    ...[...placeLabels(step), ...linkLabels(standing, step), ...writerLabels(view, step)]
      .map((label) => spell(label, SPELLING)),
    ...(evidence.get(step.step) ?? []).map((cited) =>
      SPELLING.name(formatCitation(cited)) + (cited.changed ? " **changed**" : "")
    ),
  ];
}

function stepSection(view: ChainView, step: Step): string {
  const number = isVoid(stepStatus(view, step.step).status)
    ? `~~**Step ${step.step}**~~`
    : `**Step ${step.step}**`;
  const notes = [number, kindLabel(view.standing, step), ...notesOn(view, step)];
  return `${notes.filter(Boolean).join(" · ")}\n\n${quotedText(step.text)}`;
}

function conclusionSection(view: ChainView, { title, step, later }: Headline): string[] {
  const notes = [...notesOn(view, step), ...later ? [`${plural(later, "step")} added since`] : []];
  return [
    `## ${title} (step ${step.step})`,
    quotedText(step.text),
    ...notes.length > 0 ? [notes.join(" · ")] : [],
    ...withAmendments(view, step).slice(1).map((amendment) => stepSection(view, amendment)),
  ];
}

function conflictNote(thought: Thought): string {
  const writers = outcomesOf(thought).flatMap(({ writer }) => writer ? SPELLING.name(writer) : []);
  return hasConflict(thought)
    ? ` **conflict**${writers.length > 0 ? ` (by ${writers.join(", then before that ")})` : ""}`
    : "";
}

function planItem(view: ChainView, thought: Thought): string {
  const { id, depth, complete } = thought;
  const text = withOutcomes(
    repeatsLongGoal(view.chain, thought.text) ? { ...thought, text: "The goal" } : thought,
  );
  const margin = "  ".repeat(depth);
  const lead = `${margin}- [${complete ? "x" : " "}] ${SPELLING.name(id)}${conflictNote(thought)}`;
  if (!text.includes("\n")) return `${lead} ${inlineText(text)}`;
  const pieces = [
    thought.text,
    ...outcomesOf(thought).map(({ lead, text }) => `→ ${lead}\n${text}`),
  ];
  const shown = repeatsLongGoal(view.chain, thought.text) ? pieces.slice(1) : pieces;
  return `${lead}\n${quotedText(shown.join("\n\n")).replace(/^/gm, `${margin}  `)}`;
}

export function renderMarkdown(view: ChainView): string {
  const { chain } = view;
  const { title, rest } = splitGoal(chain.header.goal);
  const printed = new Set<Step>();
  /** A step is printed in the first section that it belongs to. Later ones only name it. */
  function section(heading: string, points: readonly Point[]): string[] {
    const above = new Set<number>();
    const own = new Set<Step>();
    const blocks = points.flatMap(({ claim, steps }) => {
      const foreign = claim?.name
        ? [`~~**${codeSpan(claim.name)}**~~ · ruled out\n\n${quotedText(claim.text)}`]
        : [];
      const all = [claim?.step ?? [], ...steps.map((step) => withAmendments(view, step))].flat();
      const fresh = all.filter((step) => !printed.has(step));
      for (const step of all) if (printed.has(step) && !own.has(step)) above.add(step.step);
      for (const step of fresh) [printed, own].forEach((set) => set.add(step));
      return [...foreign, ...fresh.map((step) => stepSection(view, step))];
    });
    if (above.size > 0) {
      blocks.push(`See step${above.size > 1 ? "s" : ""} ${[...above].join(", ")} above.`);
    }
    return blocks.length > 0 ? [`## ${heading}`, ...blocks] : [];
  }
  const conclusion = headlineOf(view);
  const plan = outline(chain.tree.tops).map((thought) => planItem(view, thought));
  const blocks = [
    `# ${inlineText(title)}`,
    ...rest === "" ? [] : [quotedText(rest)],
    `Reasoning record \`${chain.header.chain}\`: ${statusLine(view)}.`,
    ...conclusion ? conclusionSection(view, conclusion) : [],
  ];
  if (conclusion) withAmendments(view, conclusion.step).forEach((step) => printed.add(step));
  const highlights = highlightsOf(view).flatMap(({ title, points }) => section(title, points));
  const others = allSteps(chain).filter((step) => !printed.has(step));
  return [
    ...blocks,
    ...highlights,
    ...plan.length > 0 ? [`## Plan: ${planProgress(chain.tree)}`, plan.join("\n")] : [],
    ...others.length > 0 ? [`## ${printed.size > 0 ? "Other steps" : "Steps"}`] : [],
    ...others.map((step) => stepSection(view, step)),
  ].join("\n\n") + "\n";
}
