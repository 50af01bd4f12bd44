/** The bar that stays above the steps. Each button shows the steps that have any of its values. */
import { KINDS } from "../../log/kinds.ts";
import type { Mark } from "./graph.ts";
import { icon } from "./labels.ts";
import { type Markup, markup } from "./markup.ts";

const STATES: [title: string, marks: Mark[]][] = [
  ["Standing", ["live", "conclusion"]],
  ["Open", ["open"]],
  ["Stale", ["stale"]],
  ["Ruled out", ["ruled out", "refuted"]],
  ["Revised", ["revised"]],
  ["Retracted", ["retracted"]],
];

/** What the buttons can ask of a step. */
export interface Facets {
  mark: Mark;
  kind: string | undefined;
}

export function filterBar(steps: readonly Facets[]): Markup {
  function button(facet: keyof Facets, values: string[], title: Markup): Markup | undefined {
    const count = steps.filter((step) => values.includes(step[facet] ?? "")).length;
    if (count === 0 || count === steps.length) return undefined;
    return markup`<button type="button" aria-pressed="false" data-facet="${facet}" data-values="${values.join()}">
      ${title} <span class="count">${count}</span></button>`;
  }
  const kinds = [...KINDS, "recap", "summary"].map((kind) =>
    button("kind", [kind], markup`${kind.replace("-", " ")}`)
  );
  const states = STATES.map(([title, marks]) =>
    button("mark", marks, markup`${icon(marks[0] ?? "live")}${title}`)
  );
  return markup`<div class="controls" role="search">
    <input id="filter" type="search" placeholder="Filter (press /)" aria-label="Filter the steps" autocomplete="off">
    <output id="shown" aria-live="polite"></output>
    <div class="choices">
      <span role="group" aria-label="By kind">${kinds}</span>
      <span role="group" aria-label="By state">${states}</span>
    </div>
  </div>
  <p id="filter-note"></p>`;
}
