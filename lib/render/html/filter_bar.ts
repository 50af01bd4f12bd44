/** The bar that stays above the steps. Each button shows the steps that have any of its values. */
import { KINDS } from "../../log/kinds.ts";
import type { Mark } from "./graph.ts";
import { icon } from "./labels.ts";
import { type Markup, markup } from "./markup.ts";

/** Those that the overview counts go by its topics, so that the two numbers are one. */
const STATES: [title: string, mark: Mark, values: string[]][] = [
  ["Standing", "live", ["live", "conclusion"]],
  ["Open", "open", ["open"]],
  ["Stale", "stale", ["stale"]],
  ["In dispute", "stale", ["disputed"]],
  ["Ruled out", "ruled out", ["ruled-out"]],
  ["Refuted", "refuted", ["refuted"]],
  ["Revised", "revised", ["revised"]],
  ["Retracted", "retracted", ["retracted"]],
];

export interface Facets {
  topic: string[];
  kind: string[];
}

export function filterBar(items: readonly Facets[]): Markup {
  function button(facet: keyof Facets, values: string[], title: Markup): Markup | undefined {
    const count =
      items.filter((item) => item[facet].some((value) => values.includes(value))).length;
    if (count === 0 || count === items.length) return undefined;
    return markup`<button type="button" aria-pressed="false" data-facet="${facet}" data-values="${values.join()}">
      ${title} <span class="count">${count}</span></button>`;
  }
  const kinds = [...KINDS, "recap", "summary"].map((kind) =>
    button("kind", [kind], markup`${kind.replace("-", " ")}`)
  );
  const states = STATES.map(([title, mark, values]) =>
    button("topic", values, markup`${icon(mark)}${title}`)
  );
  return markup`<div class="controls" role="search">
    <input id="filter" type="search" placeholder="Filter (press /)" aria-label="Filter the steps and the plan" autocomplete="off">
    <output id="shown" aria-live="polite"></output>
    <div class="choices">
      <span role="group" aria-label="By kind">${kinds}</span>
      <span role="group" aria-label="By state">${states}</span>
    </div>
  </div>
  <p id="filter-note"></p><ul id="plan-matches" class="points card" aria-label="Matching parts of the plan" hidden></ul>`;
}
