/** The chain as Markdown, for a pull request. It says "step 7", since GitHub reads #7 as an issue. */
import { oneLine } from "../base/text/safe.ts";
import { allSteps, conclusionOf } from "../chain/chain.ts";
import { formatCitation } from "../chain/citation.ts";
import {
  fateLabels,
  kindLabel,
  linkLabels,
  placeLabels,
  planProgress,
  spell,
  type Spelling,
  statusLine,
  verdictOf,
} from "../chain/labels.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { outline } from "../tree/tree.ts";
import { codeSpan, inlineText, quotedText } from "./markdown_escape.ts";
import { highlightsOf, type Point, titleOf } from "./overview.ts";

const SPELLING: Spelling = {
  step: (number) => `step ${number}`,
  name: (name) => codeSpan(oneLine(name)),
};

function stepSection(view: ChainView, step: Step): string {
  const { standing, evidence } = view;
  const isVoid = ["revised", "refuted", "retracted"].includes(verdictOf(view, step));
  const notes = [
    isVoid ? `~~**Step ${step.step}**~~` : `**Step ${step.step}**`,
    kindLabel(standing, step),
    ...fateLabels(view, step).map((label) => `**${spell(label, SPELLING)}**`),
    ...[...placeLabels(step), ...linkLabels(standing, step)].map((label) => spell(label, SPELLING)),
    ...(evidence.get(step.step) ?? []).map((cited) =>
      SPELLING.name(formatCitation(cited)) + (cited.changed ? " **changed**" : "")
    ),
  ];
  return `${notes.filter(Boolean).join(" · ")}\n\n${quotedText(step.text)}`;
}

function pointItem({ step, gist, claim, doubt }: Point): string {
  const lead = claim === undefined ? "" : ` rules out "${inlineText(claim)}"`;
  return `- **Step ${step}**${lead}${doubt ? ` (${spell(doubt, SPELLING)})` : ""}: ${
    inlineText(gist)
  }`;
}

export function renderMarkdown(view: ChainView): string {
  const { chain } = view;
  const { goal, chain: id } = chain.header;
  const title = titleOf(goal);
  const conclusion = conclusionOf(chain);
  const steps = allSteps(chain);
  const plan = outline(chain.tree.tops).map(({ id, text, depth, complete, outcome }) =>
    `${"  ".repeat(depth)}- [${complete ? "x" : " "}] ${SPELLING.name(id)} ${
      inlineText(outcome ? `${text} → ${outcome}` : text)
    }`
  );
  const blocks = [
    `# ${inlineText(title)}`,
    ...title === goal ? [] : [quotedText(goal)],
    `Reasoning record \`${id}\`: ${statusLine(chain)}.`,
    ...conclusion ? [`## Conclusion (step ${conclusion.step})`, quotedText(conclusion.text)] : [],
    ...highlightsOf(view).flatMap((group) => [
      `## ${group.title}`,
      group.points.map(pointItem).join("\n"),
    ]),
    ...plan.length > 0 ? [`## Plan: ${planProgress(chain.tree)}`, plan.join("\n")] : [],
    ...steps.length > 0 ? ["## Steps", ...steps.map((step) => stepSection(view, step))] : [],
  ];
  return blocks.join("\n\n") + "\n";
}
