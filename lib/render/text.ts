/** A chain, a tree and a list of chains as text. `TextStyle` adapts it to a pipe or a terminal. */
import { nameOf, oneLine, printable } from "../base/text/safe.ts";
import { someOf } from "../base/text/wording.ts";
import { allSteps } from "../chain/chain.ts";
import {
  evidenceLabel,
  fateLabels,
  kindLabel,
  linkLabels,
  placeLabels,
  planProgress,
  spell,
  statusLine,
  TEXT_SPELLING,
  thoughtStatus,
  withOutcomes,
  writerLabels,
} from "../chain/labels.ts";
import { type Appearance, appearanceOf, stepStatus } from "../chain/status.ts";
import type { ChainView } from "../chain/view.ts";
import type { Event, Step } from "../log/event.ts";
import type { Holdings } from "../tree/claims.ts";
import { outline, type Thought } from "../tree/tree.ts";

export type Tone = Appearance | "heading" | "quiet" | "good";

/** One item: a marker such as `#3`, what we say about it, and the caller's text, all printable. */
export interface Block {
  marker: string;
  notes: string[];
  text: string;
  tone: Tone;
  /** Depth in the tree. */
  level?: number;
  onBranch?: boolean;
}

export interface TextStyle {
  paint(tone: Tone, text: string): string;
  /** Whole lines, each ending in a line feed. */
  block(block: Block): string;
}

/** For an agent or a pipe: no colour, no wrapping, and few tokens. */
export const PLAIN: TextStyle = {
  paint: (_tone, text) => text,
  block({ marker, notes, text, level = 0 }): string {
    const indent = "  ".repeat(level);
    // Further lines sit behind a bar, so that none can pass for another step or thought.
    const body = text.replaceAll("\n", `\n${indent}  | `);
    return `${indent}${marker} ${notes.length > 0 ? `[${notes.join("; ")}] ` : ""}${body}\n`;
  },
};

export function stepText(view: ChainView, step: Step, style: TextStyle): string {
  const { standing } = view;
  const labels = [
    ...fateLabels(view, step),
    ...placeLabels(step),
    ...linkLabels(standing, step),
    ...writerLabels(view, step),
  ];
  const kind = kindLabel(standing, step);
  const { status } = stepStatus(view, step.step);
  return style.block({
    marker: `#${step.step}`,
    notes: [
      ...kind ? [kind] : [],
      ...labels.map((label) => spell(label, TEXT_SPELLING)),
      ...(view.evidence.get(step.step) ?? []).map((cited) => oneLine(evidenceLabel(cited))),
    ],
    text: printable(step.text),
    tone: step.done && status === "live" ? "good" : appearanceOf(status),
    onBranch: step.branch !== undefined,
  });
}

export function thoughtText(
  thought: Thought,
  holdings: Holdings,
  level: number,
  style: TextStyle,
): string {
  return style.block({
    marker: nameOf(thought.id),
    notes: [spell(thoughtStatus(thought, holdings), TEXT_SPELLING)],
    text: printable(withOutcomes(thought)),
    tone: thought.complete ? "good" : thought === holdings.next ? "open" : "live",
    level,
  });
}

/** An outline of `tops` and `levels` levels below them. */
export function treeText(
  holdings: Holdings,
  tops: readonly Thought[],
  style: TextStyle,
  levels = Infinity,
): string {
  const top = tops[0]?.depth ?? 0;
  const isShownBelow = (thought: Thought): boolean => thought.depth - top < levels;
  return outline(tops, isShownBelow).map((thought) => {
    const level = thought.depth - top;
    const hidden = isShownBelow(thought) ? 0 : outline(thought.children).length;
    const more = hidden > 0
      ? `${"  ".repeat(level + 1)}${style.paint("quiet", `(${hidden} more below)`)}\n`
      : "";
    return thoughtText(thought, holdings, level, style) + more;
  }).join("");
}

/** With `selected`, only those steps, and neither the goal nor the tree. */
export function chainText(view: ChainView, style: TextStyle, selected?: readonly Step[]): string {
  const { chain } = view;
  const steps = (selected ?? allSteps(chain)).map((step) => stepText(view, step, style)).join("");
  if (selected) return steps;
  const head = style.paint("quiet", `Chain ${chain.header.chain}: ${statusLine(view)}`) + "\n" +
    style.block({
      marker: "Goal:",
      notes: [],
      text: printable(chain.header.goal),
      tone: "heading",
    });
  const plan = chain.tree.tops.length === 0
    ? ""
    : style.paint("heading", `Plan: ${planProgress(chain.tree)}`) +
      "\n" + treeText(view.holdings, chain.tree.tops, style);
  return [head, steps, plan].filter((part) => part !== "").map((part) => part.trimEnd() + "\n")
    .join("\n");
}

/** What one event changed, for someone who has seen the chain up to it. */
export function eventText(view: ChainView, event: Event, style: TextStyle): string {
  const { tree } = view.chain;
  if (event.type === "retract") {
    return style.paint("quiet", `#${event.target} was retracted.`) + "\n\n";
  }
  if (event.type === "step") {
    const stale = [...view.standing.stale].filter(([, { revision }]) => revision === event.step)
      .map(([step]) => step).sort((a, b) => a - b).map((step) => `#${step}`);
    const effect = stale.length > 0
      ? style.paint("stale", `Now stale: ${someOf(stale)}`) + "\n\n"
      : "";
    return stepText(view, event, style) + effect;
  }
  const ids = event.type === "thoughts" ? event.thoughts.map(({ id }) => id) : [event.id];
  return ids.flatMap((id) => tree.byId.get(id) ?? [])
    .map((thought) => thoughtText(thought, view.holdings, thought.depth, style)).join("") + "\n";
}
