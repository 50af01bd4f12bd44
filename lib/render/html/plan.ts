/** The page's tree, with its progress and metrics. */
import { allSteps } from "../../chain/chain.ts";
import { listed, outcomesOf, planProgress, thoughtStatus } from "../../chain/labels.ts";
import type { ChainView } from "../../chain/view.ts";
import { measure } from "../../tree/metrics/measures.ts";
import { scoresOf, twoDecimals } from "../../tree/metrics/scores.ts";
import { ancestorsOf, completeCount, hasConflict, outline, type Thought } from "../../tree/tree.ts";
import { metricsOf } from "../analysis.ts";
import { repeatsLongGoal } from "../overview.ts";
import { icon, labelMarkup, notes, partAnchor, topicsByItem } from "./labels.ts";
import { type Markup, markup } from "./markup.ts";
import type { Prose } from "./prose.ts";

/** A larger tree starts with its complete and deep parts folded. */
const SMALL_TREE = 40;

export function planSection(view: ChainView, prose: Prose): Markup | undefined {
  const { chain, holdings } = view;
  const { tree } = chain;
  if (tree.tops.length === 0) return undefined;
  const filed = Map.groupBy(
    allSteps(chain).filter(({ step }) => !chain.retracted.has(step)),
    ({ on }) => on,
  );

  const topics = topicsByItem(view);
  const wanted = [
    ...holdings.next ? [holdings.next] : [],
    ...outline(tree.tops).filter(hasConflict),
  ];
  const aboveWanted = new Set(wanted.flatMap(ancestorsOf));
  function item(thought: Thought): Markup {
    const { id, text, complete, children, depth } = thought;
    const below = outline(children);
    const steps = filed.get(id)?.map(({ step }) => step);
    const status = thoughtStatus(thought, holdings);
    const isNotable = thought === holdings.next || holdings.held.has(thought);
    const labels = [
      ...below.length > 0 ? [[`${completeCount(below)} of ${below.length} done`]] : [],
      ...listed("steps ", steps, Infinity),
    ];
    const isConflict = hasConflict(thought);
    const outcomes = outcomesOf(thought).map(({ lead, text, writer }) =>
      markup`<div class="outcome${lead && " earlier"}"><span>→ ${lead}</span>${prose.block(text)}${
        notes(writer && (isConflict || view.nameAuthor) ? [["by ", { name: writer }]] : [])
      }</div>`
    );
    const row = markup`${icon(complete ? "conclusion" : "open")}<div class="thought" id="${
      partAnchor(tree, thought)
    }" data-topic="${topics.get(thought)?.join()}" tabindex="-1">
      <bdi class="name">${id}</bdi> ${
      prose.block(repeatsLongGoal(chain, text) ? "The goal" : text)
    } <span class="${isNotable ? "badge is-open" : "unseen"}">${labelMarkup(status)}</span>
      ${isConflict && markup` <span class="badge is-stale">conflict</span>`}${
      notes(labels)
    }${outcomes}
    </div>`;
    if (children.length === 0) return markup`<li><div class="row">${row}</div></li>`;
    const isUnfolded = tree.byId.size <= SMALL_TREE || (!complete && depth < 3) ||
      aboveWanted.has(thought);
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
      <p class="legend"><span>${icon("conclusion")}done</span><span>${
    icon("open")
  }open</span><span>→ outcome</span></p>
      <ul class="tree">${tree.tops.map(item)}</ul>
      <dl class="metrics">${metrics}</dl>
      <p class="caption">These measure shape and progress, not truth.</p>
    </div>
  </section>`;
}
