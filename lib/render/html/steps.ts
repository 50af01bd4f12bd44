/** The page's list of steps. A recap heads the steps that it stands for. */
import { minuteOf, plural } from "../../base/text/wording.ts";
import { allSteps } from "../../chain/chain.ts";
import { formatCitation } from "../../chain/citation.ts";
import { fateLabels, linkLabels, listed, placeLabels, writerLabels } from "../../chain/labels.ts";
import type { Chapter } from "../../chain/recaps.ts";
import { shownKind } from "../../chain/shown_kind.ts";
import { appearanceOf, stepStatus } from "../../chain/status.ts";
import type { ChainView } from "../../chain/view.ts";
import type { Step } from "../../log/event.ts";
import { type Facets, filterBar } from "./filter_bar.ts";
import { type Graph, type Mark, markClass } from "./graph.ts";
import { labelMarkup, notes, topicsByItem } from "./labels.ts";
import { type Markup, markup } from "./markup.ts";
import type { Prose } from "./prose.ts";

/** A chain with no more steps than this starts with its chapters unfolded. */
const SHORT_CHAIN = 30;
const LINE_NAMES = { branch: "branch", revision: "revises", premise: "rests on" };

function lookOf(view: ChainView, step: Step): { kind: string | undefined; mark: Mark } {
  const mark = appearanceOf(stepStatus(view, step.step).status);
  const kind = step.recaps ? "recap" : shownKind(step) ?? (step.summary && "summary");
  return { kind, mark: step.done && mark === "live" ? "conclusion" : mark };
}

function evidenceList(view: ChainView, { step }: Step): Markup | undefined {
  const items = view.evidence.get(step)?.map((cited) =>
    markup`<li><code>${formatCitation(cited)}</code>${
      cited.changed && markup` <span class="badge is-stale">changed</span>`
    }</li>`
  );
  return items?.length
    ? markup`<ul class="evidence" aria-label="Evidence">${items}</ul>`
    : undefined;
}

/** Consecutive steps that one recap stands for, or none does. */
function runsOf({ chain, standing: { recaps } }: ChainView): [Chapter | undefined, Step[]][] {
  const heads = new Set([...recaps.chapterOf.values()].map(({ recap }) => recap));
  const runs: [Chapter | undefined, Step[]][] = [];
  for (const step of allSteps(chain).filter((step) => !heads.has(step))) {
    const [chapter, run] = [recaps.chapterOf.get(step.step), runs.at(-1)];
    // A recap that was revised lies among the steps of a later one, and does not part them.
    if (run && (run[0] === chapter || (step.recaps && !chapter))) run[1].push(step);
    else runs.push([chapter, [step]]);
  }
  return runs;
}

function legend({ layout }: Graph): Markup[] {
  return Object.entries(LINE_NAMES)
    .filter(([style]) => layout.strands.some((strand) => strand.style === style))
    .map(([style, name]) =>
      markup`<span><svg class="sample" aria-hidden="true"><line class="${style}" x2="100%" y1="50%" y2="50%"/></svg>${name}</span>`
    );
}

export function stepsSection(view: ChainView, graph: Graph, prose: Prose): Markup | undefined {
  const { chain, standing } = view;
  const steps = allSteps(chain);
  if (steps.length + chain.tree.byId.size === 0) return undefined;
  const abandonedBy = Map.groupBy(standing.abandoned, ([, by]) => by);

  const topics = topicsByItem(view);
  /** A dead end that rules out another step is not itself what fell. */
  const isFallen = ({ step }: Step): boolean =>
    topics.get(step)?.includes("ruled-out") === true && !view.foreignClaims.has(step);
  function facetsOf(step: Step): Facets {
    const { mark, kind } = lookOf(view, step);
    const stands = stepStatus(view, step.step).status === "dead end" && !isFallen(step);
    // These three marks are also given to steps that the overview lists under another topic.
    const isTopic = mark === "open" || mark === "stale" || mark === "ruled out";
    return {
      kind: kind ? [kind] : [],
      topic: [...topics.get(step.step) ?? [], ...isTopic ? [] : [mark], ...stands ? ["live"] : []],
    };
  }

  function stepItem(step: Step, isHead = false): Markup {
    const { mark, kind } = lookOf(view, step);
    const badges = [
      ...step.done ? [["conclusion"]] : [],
      ...mark === "open" ? [["open"]] : [],
      ...kind === "dead-end" && mark === "ruled out" && isFallen(step) ? [["ruled out"]] : [],
      ...fateLabels(view, step),
    ];
    const abandoned = abandonedBy.get(step.step)?.map(([number]) => number);
    const links = [
      ...placeLabels(step),
      ...linkLabels(standing, step),
      ...listed("rules out ", abandoned, Infinity),
      ...writerLabels(view, step),
    ];
    return markup`<li id="step-${step.step}" class="step ${markClass(mark)}${
      isHead && " chapter-head"
    }" data-step="${step.step}" data-mark="${mark}" data-kind="${kind}" data-topic="${
      facetsOf(step).topic.join()
    }" data-author="${view.nameAuthor?.(step) ?? step.author}" tabindex="-1">
      ${!isHead && graph.slice(step.step, mark)}
      <article>
        <header>
          <a class="number" href="#step-${step.step}" aria-label="Step ${step.step}">${step.step}</a>
          ${kind && markup` <span class="kind">${kind.replace("-", " ")}</span>`}
          ${badges.map((label) => markup` <span class="badge">${labelMarkup(label)}</span>`)}
          ${notes(links)}
          <time datetime="${step.at}" title="${minuteOf(step.at)}">${step.at.slice(11, 16)}</time>
        </header>
        ${prose.block(step.text)}
        ${evidenceList(view, step)}
        <details class="raw"><summary aria-label="Raw text of step ${step.step}">raw</summary>
          <div dir="auto">${step.text}</div>
        </details>
      </article>
    </li>`;
  }

  const headed = new Set<Chapter>();
  const items = runsOf(view).map(([chapter, run]) => {
    const list = run.map((step) => stepItem(step));
    if (!chapter) return list;
    const head = !headed.has(chapter) && stepItem(chapter.recap, true);
    headed.add(chapter);
    return markup`${head}<li class="chapter"><details${steps.length <= SHORT_CHAIN && " open"}>
      <summary>${plural(run.length, "step")} under recap ${chapter.recap.step}</summary>
      <ol class="steps">${list}</ol>
    </details></li>`;
  });
  return markup`<section aria-labelledby="steps-title">
    <div class="section-head"><h2 id="steps-title">${
    steps.length > 0 ? "Steps" : "Find in the plan"
  }</h2><p class="legend">${legend(graph)}</p></div>
    ${
    filterBar([
      ...steps.map(facetsOf),
      ...[...chain.tree.byId.values()].map((thought) => ({
        kind: [],
        topic: topics.get(thought) ?? [],
      })),
    ])
  }
    <ol class="steps" id="steps">${items}</ol>
  </section>`;
}
