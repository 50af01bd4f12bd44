/** The page's list of steps, with the filter and the legend above it. */
import { minuteOf } from "../../base/text/wording.ts";
import { allSteps } from "../../chain/chain.ts";
import { formatCitation } from "../../chain/citation.ts";
import { fateLabels, type Label, linkLabels, placeLabels, verdictOf } from "../../chain/labels.ts";
import type { ChainView } from "../../chain/view.ts";
import type { Step } from "../../log/event.ts";
import { Graph, type Mark, markClass, markShape } from "./graph.ts";
import { Markup, markup } from "./markup.ts";
import type { Prose } from "./prose.ts";

export function stepLink(number: number): Markup {
  return markup`<a href="#step-${number}">#${number}</a>`;
}

export function labelMarkup(label: Label): Markup[] {
  return label.map((piece) => {
    if (typeof piece === "number") return stepLink(piece);
    return typeof piece === "string"
      ? markup`${piece}`
      : markup`<bdi class="name">${piece.name}</bdi>`;
  });
}

export function icon(mark: Mark): Markup {
  return markup`<svg class="icon mark ${
    markClass(mark)
  }" viewBox="-10 -10 20 20" aria-hidden="true">${markShape(mark)}</svg>`;
}

function markOf(view: ChainView, step: Step): Mark {
  const verdict = verdictOf(view, step);
  return step.done && verdict === "live" ? "conclusion" : verdict;
}

function stepItem(view: ChainView, step: Step, graph: Graph, prose: Prose): Markup {
  const { standing } = view;
  const mark = markOf(view, step);
  const kind = step.kind?.replace("-", " ");
  const badges = [
    ...step.done ? [["conclusion"]] : [],
    ...mark === "open" ? [["open"]] : [],
    ...mark === "ruled out" && step.kind === "dead-end" ? [["ruled out"]] : [],
    ...fateLabels(view, step),
  ];
  const notes = [...placeLabels(step), ...linkLabels(standing, step)];
  const evidence = (view.evidence.get(step.step) ?? []).map((cited) =>
    markup`<li><code>${formatCitation(cited)}</code>${
      cited.changed && markup` <span class="badge is-stale">changed</span>`
    }</li>`
  );
  return markup`<li id="step-${step.step}" class="step ${
    markClass(mark)
  }" data-step="${step.step}" tabindex="-1">
    ${graph.slice(step.step, mark)}
    <article>
      <header>
        <a class="number" href="#step-${step.step}" aria-label="Step ${step.step}">${step.step}</a>
        ${kind && markup` <span class="kind">${kind}</span>`}
        ${badges.map((label) => markup` <span class="badge">${labelMarkup(label)}</span>`)}
        ${notes.map((label) => markup` <span class="note">${labelMarkup(label)}</span>`)}
        <time datetime="${step.at}" title="${minuteOf(step.at)}">${step.at.slice(11, 16)}</time>
      </header>
      <div class="prose" dir="auto">${prose.block(step.text)}</div>
      ${evidence.length > 0 && markup`<ul class="evidence" aria-label="Evidence">${evidence}</ul>`}
    </article>
  </li>`;
}

/** Each button shows the steps with any of its marks. */
const FILTERS: [title: string, marks: Mark[]][] = [
  ["Standing", ["live", "conclusion"]],
  ["Open", ["open"]],
  ["Stale", ["stale"]],
  ["Ruled out", ["ruled out", "refuted"]],
  ["Revised", ["revised"]],
  ["Retracted", ["retracted"]],
];

const LINE_NAMES = { branch: "branch", revision: "revises", premise: "rests on" };

export function stepsSection(view: ChainView, graph: Graph, prose: Prose): Markup | undefined {
  const steps = allSteps(view.chain);
  if (steps.length === 0) return undefined;
  const marks = steps.map((step) => markOf(view, step));
  const buttons = FILTERS.flatMap(([title, shown]) => {
    const count = marks.filter((mark) => shown.includes(mark)).length;
    if (count === 0 || count === steps.length) return [];
    return markup`<button type="button" aria-pressed="false" data-marks="${
      shown.map(markClass).join(" ")
    }">
      ${icon(shown[0] ?? "live")}${title} <span class="count">${count}</span></button>`;
  });
  const lines = Object.entries(LINE_NAMES).filter(([style]) =>
    graph.layout.strands.some((strand) => strand.style === style)
  )
    .map(([style, name]) =>
      markup`<span><svg class="sample" aria-hidden="true"><line class="${style}" x2="100%" y1="50%" y2="50%"/></svg>${name}</span>`
    );
  return markup`<section aria-labelledby="steps-title">
    <div class="section-head"><h2 id="steps-title">Steps</h2><p class="legend">${lines}</p></div>
    <div class="controls" role="search">
      <input id="filter" type="search" placeholder="Filter (press /)" aria-label="Filter the steps" autocomplete="off">
      ${buttons}
      <output id="shown" aria-live="polite"></output>
    </div>
    <ol class="steps">${steps.map((step) => stepItem(view, step, graph, prose))}</ol>
  </section>`;
}
