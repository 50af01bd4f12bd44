/** The top of the page: the counts, the conclusion, and a card for each topic. */
import { keySentences, suppositionFirst } from "../../base/text/key_sentences.ts";
import { cutEnd, fitsIn } from "../../base/text/shorten.ts";
import { plural } from "../../base/text/wording.ts";
import { withAmendments } from "../../chain/amendments.ts";
import { latestStep } from "../../chain/chain.ts";
import type { Label } from "../../chain/label.ts";
import { fateLabels, linkLabels, writerLabels } from "../../chain/labels.ts";
import { isVoid, stepStatus } from "../../chain/status.ts";
import { type ChainView, hasChangedEvidence } from "../../chain/view.ts";
import type { Step } from "../../log/event.ts";
import { hasConflict, type Thought } from "../../tree/tree.ts";
import { headlineOf, type Highlight, highlightsOf, type Point, type Topic } from "../overview.ts";
import { type Mark, markClass } from "./graph.ts";
import { icon, labelMarkup, notes, partAnchor, stepLink } from "./labels.ts";
import { type Markup, markup } from "./markup.ts";
import type { Prose } from "./prose.ts";

const MOST_POINTS = 5;
const POINT_BYTES = 400;
/** The end of a constraint may be the part that matters. */
const RULE_BYTES = 2000;
const CLAIM_BYTES = 240;

/** Each topic's icon, and its words in the line of counts. */
const TOPICS: Record<Topic, [Mark, (count: number) => string]> = {
  "constraints": ["live", (count) => count ? plural(count, "constraint") : "no constraints"],
  "decisions": ["conclusion", (count) => count ? plural(count, "decision") : "no decisions"],
  "ruled-out": ["ruled out", (count) => `${count || "nothing"} ruled out`],
  "stale": ["stale", (count) => `${count || "nothing"} stale`],
  "disputed": ["stale", (count) => `${count} in dispute`],
  "open": ["open", (count) => `${count || "nothing"} open`],
  "next": ["open", (count) => `${count || "nothing"} next`],
};

/** Plain prose is cut to the sentences that the brief would keep; lines and code to their start. */
function shortened(
  text: string,
  maxBytes: number,
  priorityOf?: (sentence: string) => number,
): string {
  if (fitsIn(text, maxBytes)) return text;
  return text.includes("\n") ? cutEnd(text, maxBytes) : keySentences(text, maxBytes, priorityOf);
}

/** With a way to the whole of it, if it was cut. */
function excerpt({ step, text }: Step, maxBytes: number, prose: Prose): Markup {
  const shown = shortened(text, maxBytes);
  return markup`${prose.block(shown)}${
    shown !== text && markup`<a class="note" href="#step-${step}">Shortened: read all of it</a>`
  }`;
}

function countsLine(highlights: readonly Highlight[]): Markup {
  const counts = highlights.map(({ topic, points, parts }) => {
    const length = points.length + parts.length;
    const [mark, words] = TOPICS[topic];
    if (length === 0 && topic === "disputed") return undefined;
    return length === 0
      ? markup`<span>${words(0)}</span> `
      : markup`<a href="#${topic}">${icon(mark)}${words(length)}</a> `;
  });
  return markup`<nav class="counts" aria-label="What the record holds">${counts}</nav>`;
}

function amendmentsOf(view: ChainView, step: Step, prose: Prose): Markup[] {
  return withAmendments(view, step).slice(1).map((amendment) =>
    markup`<div class="point">${stepLink(amendment.step)}<div>${
      excerpt(amendment, RULE_BYTES, prose)
    }</div></div>`
  );
}

function outcomeCard(view: ChainView, prose: Prose): Markup | undefined {
  const { chain, standing } = view;
  const headline = headlineOf(view);
  const step = headline?.step ?? latestStep(chain);
  if (!step) return undefined;
  const warnings = [
    ...fateLabels(view, step),
    ...hasChangedEvidence(view, step.step) ? [["its evidence has changed"]] : [],
  ];
  const { status, reason } = stepStatus(view, step.step);
  const isInDoubt = reason !== undefined || isVoid(status);
  const isConclusion = headline && headline.fate !== "refuted" && headline.fate !== "closed";
  const conclusionMark = isInDoubt ? "stale" : "conclusion";
  const mark = isConclusion ? conclusionMark : "open";
  const later = headline?.later ?? 0;
  const since: Label[] = later > 0
    ? [[`${plural(later, "step")} added since, up to `, latestStep(chain)?.step ?? step.step]]
    : [];
  return markup`<section class="card outcome-card ${markClass(mark)}">
    <div class="card-head">
      <h2>${icon(mark)}${headline?.title ?? "Not concluded. Latest step"}</h2>
      <span class="labels">${stepLink(step.step)}${
    warnings.map((label) => markup` <span class="badge">${labelMarkup(label)}</span>`)
  }${notes([...linkLabels(standing, step, 6), ...since])}</span>
    </div>
    ${prose.block(step.text)}
    ${amendmentsOf(view, step, prose)}
  </section>`;
}

function highlightCard(
  view: ChainView,
  { topic, title, points, parts }: Highlight,
  prose: Prose,
): Markup {
  function stepItem(step: Step): Markup {
    const { reason } = stepStatus(view, step.step);
    const fate = fateLabels(view, step).filter(([words]) => /^(?:amended|ruled)/.test(`${words}`));
    return markup`<div class="point">${stepLink(step.step)}<div>
      ${excerpt(step, step.kind === "constraint" ? RULE_BYTES : POINT_BYTES, prose)}
      ${reason && markup`<span class="badge is-stale">${labelMarkup(reason)}</span>`}
      ${notes([...fate, ...writerLabels(view, step)])}
    </div></div>${amendmentsOf(view, step, prose)}`;
  }
  function item({ claim, steps }: Point): Markup {
    const name = claim?.step
      ? stepLink(claim.step.step)
      : markup`<bdi class="name">${claim?.name}</bdi>`;
    const struck = claim &&
      markup`<div class="point claim">${name}<s>${
        prose.block(shortened(claim.text, CLAIM_BYTES, suppositionFirst))
      }</s></div>`;
    return markup`<li>${struck}${steps.map(stepItem)}</li>`;
  }
  const partItem = (thought: Thought): Markup =>
    markup`<li><div class="point"><a href="#${partAnchor(view.chain.tree, thought)}">plan</a><div>${
      prose.block(shortened(thought.text, POINT_BYTES))
    }${
      hasConflict(thought) && markup`<span class="badge is-stale">its outcomes conflict</span>`
    }</div></div></li>`;
  const items = [...points.map(item), ...parts.map(partItem)];
  const rest = items.slice(MOST_POINTS);
  return markup`<section class="card" id="${topic}" tabindex="-1">
    <h2>${icon(TOPICS[topic][0])}${title}</h2>
    <ul class="points">${items.slice(0, MOST_POINTS)}</ul>
    ${
    rest.length > 0 &&
    markup`<details><summary>${rest.length} more</summary><ul class="points">${rest}</ul></details>`
  }
  </section>`;
}

export function overviewSections(view: ChainView, prose: Prose): Markup | undefined {
  if (view.chain.lastStep + view.chain.tree.byId.size === 0) return undefined;
  const highlights = highlightsOf(view);
  const cards = highlights.filter(({ points, parts }) => points.length + parts.length > 0)
    .map((highlight) => highlightCard(view, highlight, prose));
  return markup`${countsLine(highlights)}${outcomeCard(view, prose)}${
    cards.length > 0 && markup`<div class="highlights">${cards}</div>`
  }`;
}
