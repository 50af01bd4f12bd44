/** The brief: what still stands, what was ruled out and what is open, within a budget of bytes. */
import { byteLength, cutEnd } from "../../domain/shorten.ts";
import { planProgress } from "../labels.ts";
import { asLines } from "../safe.ts";
import type { ChainView } from "../view.ts";
import { allocate, allocateWhole } from "./allocate.ts";
import { type Contents, contentsOf, entriesOf, SECTIONS } from "./contents.ts";
import { type BriefOptions, closingLines, titleLine } from "./frame.ts";

/** Clears every host's limit on what a hook may add. */
export const DEFAULT_BUDGET = 8000;
export const LEAST_BUDGET = 500;

function compose(view: ChainView, contents: Contents, options: BriefOptions): string {
  const { chain } = view;
  const shown = entriesOf(contents)
    .filter(({ allowance }) => allowance > 0);
  const body = SECTIONS.flatMap((section) => {
    const lines = shown.filter((entry) => entry.section === section).map((entry) => entry.line());
    if (section === "Goal") return lines;
    if (section !== "Plan") return lines.length > 0 ? [section, ...lines] : [];
    return contents.plan.length > 0 ? [`Plan: ${planProgress(chain.tree)}`, ...lines] : [];
  });
  return asLines([titleLine(chain), ...body, ...closingLines(chain, contents, options)]);
}

export function renderBrief(view: ChainView, options: BriefOptions): string {
  const { budget } = options;
  const contents = contentsOf(view);
  if (allocateWhole(contents, budget)) {
    const whole = compose(view, contents, options);
    if (byteLength(whole) <= budget) return whole;
  }
  // The closing lines depend on what was cut, so the room for entries is found by trying.
  let room = budget - byteLength(titleLine(view.chain)) - 60;
  for (let tries = 0;; tries++) {
    allocate(contents, room);
    const brief = compose(view, contents, options);
    const excess = byteLength(brief) - budget;
    if (excess <= 0) return brief;
    if (room <= 0) return cutEnd(brief, budget - 1) + "\n";
    room -= excess + 8 * tries;
  }
}
