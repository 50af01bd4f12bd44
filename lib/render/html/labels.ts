/** The small pieces that every part of the page uses. */
import type { Label } from "../../chain/label.ts";
import { type Mark, markClass, markShape } from "./graph.ts";
import { type Markup, markup } from "./markup.ts";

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

export function notes(labels: readonly Label[]): Markup[] {
  return labels.map((label) => markup` <span class="note">${labelMarkup(label)}</span>`);
}

export function icon(mark: Mark): Markup {
  return markup`<svg class="icon mark ${
    markClass(mark)
  }" viewBox="-10 -10 20 20" aria-hidden="true">${markShape(mark)}</svg>`;
}
