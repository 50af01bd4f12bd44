/** The page's tree, with its progress and metrics. */
import { allSteps } from "../../chain/chain.ts";
import { planProgress } from "../../chain/labels.ts";
import type { ChainView } from "../../chain/view.ts";
import { measure } from "../../tree/metrics/measures.ts";
import { scoresOf, summaryLine, twoDecimals } from "../../tree/metrics/scores.ts";
import { completeCount, nextThought, outline, type Thought } from "../../tree/tree.ts";
import { metricsOf } from "../analysis.ts";
import { Markup, markup } from "./markup.ts";
import type { Prose } from "./prose.ts";
import { icon, stepLink } from "./steps.ts";

/** A larger tree starts with its complete and deep parts folded. */
const SMALL_TREE = 40;

export function planSection({ chain }: ChainView, prose: Prose): Markup | undefined {
  const { tree } = chain;
  if (tree.tops.length === 0) return undefined;
  const next = nextThought(tree.tops);
  const filed = Map.groupBy(
    allSteps(chain).filter(({ step }) => !chain.retracted.has(step)),
    ({ on }) => on,
  );

  function item(thought: Thought): Markup {
    const { id, text, complete, children, outcome, depth } = thought;
    const below = outline(children);
    const steps = filed.get(id) ?? [];
    const row = markup`${icon(complete ? "conclusion" : "open")}<span class="thought">
      <bdi class="name">${id}</bdi> <span dir="auto">${prose.inline(text)}</span>
      <span class="unseen">${complete ? " (done)" : " (open)"}</span>
      ${thought === next && markup` <span class="badge is-open">next</span>`}
      ${
      below.length > 0 &&
      markup` <span class="note">${completeCount(below)} of ${below.length} done</span>`
    }
      ${
      steps.length > 0 && markup` <span class="note">steps${
        steps.map(({ step }) => markup` ${stepLink(step)}`)
      }</span>`
    }
      ${
      outcome !== undefined &&
      markup`<span class="outcome" dir="auto">→ ${prose.inline(outcome)}</span>`
    }
    </span>`;
    if (children.length === 0) return markup`<li><div class="row">${row}</div></li>`;
    const isUnfolded = tree.byId.size <= SMALL_TREE || (!complete && depth < 3);
    return markup`<li><details${isUnfolded && " open"}><summary class="row">${row}</summary><ul>${
      children.map(item)
    }</ul></details></li>`;
  }

  const scores = scoresOf(measure(tree.tops));
  const metrics = Object.entries({
    ...metricsOf(scores),
    overall_strength: twoDecimals(scores.overallStrength),
  })
    .map(([name, value]) =>
      markup`<div><dt>${name.replaceAll("_", " ")}</dt><dd>${value.toFixed(2)}</dd></div>`
    );
  return markup`<section aria-labelledby="plan-title">
    <div class="section-head">
      <h2 id="plan-title">Plan</h2>
      <label class="progress"><progress max="${scores.thoughts}" value="${scores.complete}"></progress>${
    planProgress(tree)
  }</label>
    </div>
    <div class="card">
      <ul class="tree">${tree.tops.map(item)}</ul>
      <dl class="metrics">${metrics}</dl>
      <p class="caption">These measure shape and progress, not truth. <code>${
    summaryLine(scores)
  }</code></p>
    </div>
  </section>`;
}
