/** The small pieces that every part of the page uses. */
import type { Label } from "../../chain/label.ts";
import type { ChainView } from "../../chain/view.ts";
import type { Thought, Tree } from "../../tree/tree.ts";
import { highlightsOf, type Topic } from "../overview.ts";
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

const partPlaces = new WeakMap<Tree, Map<Thought, number>>();

/** By its place, since a thought's id is the caller's text. */
export function partAnchor(tree: Tree, thought: Thought): string {
  const places = partPlaces.get(tree) ??
    new Map([...tree.byId.values()].map((each, place) => [each, place + 1]));
  partPlaces.set(tree, places);
  return `part-${places.get(thought)}`;
}

/** For each step's number and each thought: the topics of the overview that list it, for the filter. */
export function topicsByItem(view: ChainView): Map<number | Thought, Topic[]> {
  const topics = new Map<number | Thought, Topic[]>();
  for (const { topic, points, parts } of highlightsOf(view)) {
    const numbers = points.flatMap(({ claim, steps: [first] }) =>
      (claim?.step ?? first)?.step ?? []
    );
    for (const item of [...numbers, ...parts]) {
      topics.set(item, [...topics.get(item) ?? [], topic]);
    }
  }
  return topics;
}
