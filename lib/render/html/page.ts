/** The chain as one self-contained page. It loads nothing, and its policy says so. */
import { statusLine } from "../../chain/labels.ts";
import type { ChainView } from "../../chain/view.ts";
import { splitGoal } from "../overview.ts";
import { SCRIPT, STYLES } from "./assets.ts";
import { Graph } from "./graph.ts";
import { layOutGraph } from "./graph_layout.ts";
import { Markup, markup } from "./markup.ts";
import { overviewSections } from "./overview.ts";
import { planSection } from "./plan.ts";
import { type Prose, proseFor } from "./prose.ts";
import { stepsSection } from "./steps.ts";

/** More of the goal than this is folded, so that the conclusion stays on the first screen. */
const SHORT_REST = 120;

async function hashSource(text: string): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(hash)))}'`;
}

function restOfGoal(rest: string, prose: Prose): Markup | undefined {
  if (rest === "") return undefined;
  return rest.length <= SHORT_REST && !rest.includes("\n")
    ? prose.block(rest)
    : markup`<details><summary>The rest of the goal</summary>${prose.block(rest)}</details>`;
}

export async function renderPage(view: ChainView): Promise<string> {
  const { chain } = view;
  const { title, rest } = splitGoal(chain.header.goal);
  const prose = proseFor(chain);
  const graph = new Graph(layOutGraph(view));
  const [plan, steps] = [planSection(view, prose), stepsSection(view, graph, prose)];
  const style = `${STYLES}:root { --columns: ${graph.columnCount}; }\n`;
  const policy = `default-src 'none'; style-src ${await hashSource(style)}; ` +
    `script-src ${await hashSource(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  return markup`<!doctype html><html lang="en"><head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <meta name="referrer" content="no-referrer">
    <title>${title}</title>
    <style>${new Markup(style)}</style>
  </head><body><main id="top">
    <header class="masthead">
      <p class="eyebrow">Reasoning record <code>${chain.header.chain}</code> · ${
    statusLine(view)
  }</p>
      <h1 dir="auto">${prose.inline(title)}</h1>
      ${restOfGoal(rest, prose)}
    </header>
    ${overviewSections(view, prose)}
${chain.lastStep > 0 ? [plan, steps] : [steps, plan]}
    <footer>Notes recorded with think, as their writers gave them. Times are UTC.</footer>
  </main><script>${new Markup(SCRIPT)}</script></body></html>`.source + "\n";
}
