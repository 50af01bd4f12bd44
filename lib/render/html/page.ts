/** The chain as one self-contained page. It loads nothing, and its policy says so. */
import { cutEnd } from "../../base/text/shorten.ts";
import { conclusionOf, latestStep } from "../../chain/chain.ts";
import { fateLabels, linkLabels, statusLine } from "../../chain/labels.ts";
import type { ChainView } from "../../chain/view.ts";
import { type Highlight, highlightsOf, type Point, titleOf } from "../overview.ts";
import { Graph, type Mark } from "./graph.ts";
import { layOutGraph } from "./graph_layout.ts";
import { Markup, markup } from "./markup.ts";
import { planSection } from "./plan.ts";
import { type Prose, proseFor } from "./prose.ts";
import { icon, labelMarkup, stepLink, stepsSection } from "./steps.ts";

import controls from "./controls.js" with { type: "text" };
import styles from "./page.css" with { type: "text" };

const MOST_HIGHLIGHTS = 5;
const HIGHLIGHT_MARKS: Record<Highlight["title"], Mark> = {
  "Constraints": "live",
  "Ruled out": "ruled out",
  "Needs a second look": "stale",
  "Still open": "open",
};

async function hashSource(text: string): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(hash)))}'`;
}

function outcomeCard(view: ChainView, prose: Prose): Markup | undefined {
  const { chain, standing } = view;
  const conclusion = conclusionOf(chain);
  const step = conclusion ?? latestStep(chain);
  if (!step) return undefined;
  const notes = [...fateLabels(view, step), ...linkLabels(standing, step)];
  return markup`<section class="card outcome-card ${conclusion ? "is-conclusion" : "is-open"}">
    <div class="card-head">
      <h2>${icon(conclusion ? "conclusion" : "open")}${
    conclusion ? "Conclusion" : "Not concluded. Latest step"
  }</h2>
      <span class="note">${stepLink(step.step)}${
    notes.map((label) => markup`, ${labelMarkup(label)}`)
  }</span>
    </div>
    <div class="prose" dir="auto">${
    prose.block(conclusion ? step.text : cutEnd(step.text, 500))
  }</div>
  </section>`;
}

function highlightCard({ title, points }: Highlight, prose: Prose): Markup {
  const item = ({ step, gist, claim, doubt }: Point): Markup =>
    markup`<li>
      ${claim && markup`<s class="claim" dir="auto">${prose.inline(claim)}</s>`}
      ${stepLink(step)} <span dir="auto">${prose.inline(gist)}</span>
      ${doubt && markup` <span class="note">(${labelMarkup(doubt)})</span>`}
    </li>`;
  const rest = points.slice(MOST_HIGHLIGHTS);
  return markup`<section class="card">
    <h2>${icon(HIGHLIGHT_MARKS[title])}${title}</h2>
    <ul>${points.slice(0, MOST_HIGHLIGHTS).map(item)}</ul>
    ${
    rest.length > 0 &&
    markup`<details><summary>${rest.length} more</summary><ul>${rest.map(item)}</ul></details>`
  }
  </section>`;
}

export async function renderPage(view: ChainView): Promise<string> {
  const { chain } = view;
  const { goal } = chain.header;
  const title = titleOf(goal);
  const prose = proseFor(chain);
  const graph = new Graph(layOutGraph(view));
  const style = `${styles}:root { --columns: ${graph.columnCount}; }\n`;
  const policy =
    `default-src 'none'; style-src ${await hashSource(style)}; script-src ${await hashSource(
      controls,
    )}; ` +
    "base-uri 'none'; form-action 'none'";
  const highlights = highlightsOf(view).map((highlight) => highlightCard(highlight, prose));
  return markup`<!doctype html><html lang="en"><head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <meta name="referrer" content="no-referrer">
    <title>${title}</title>
    <style>${new Markup(style)}</style>
  </head><body><main>
    <header class="masthead">
      <p class="eyebrow">Reasoning record <code>${chain.header.chain}</code> · ${
    statusLine(chain)
  }</p>
      <h1 dir="auto">${prose.inline(title)}</h1>
      ${
    title !== goal &&
    markup`<div class="prose" dir="auto">${
      prose.block(goal.startsWith(title) ? goal.slice(title.length) : goal)
    }</div>`
  }
    </header>
    ${outcomeCard(view, prose)}
    ${highlights.length > 0 && markup`<div class="highlights">${highlights}</div>`}
    ${planSection(view, prose)}
    ${stepsSection(view, graph, prose)}
    <footer>An agent's own notes, recorded with think. Times are UTC.</footer>
  </main><script>${new Markup(controls)}</script></body></html>`.source + "\n";
}
