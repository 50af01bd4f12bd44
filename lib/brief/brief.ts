/** The brief: what still stands, what was ruled out and what is open, within a budget of bytes. */
import { asLines } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import { planProgress } from "../chain/labels.ts";
import type { ChainView } from "../chain/view.ts";
import { type Contents, contentsOf, entriesOf, SECTIONS } from "./candidates.ts";
import type { Packed } from "./entry.ts";
import { pack, packWhole } from "./pack.ts";
import { type BriefOptions, closingLines, titleLine } from "./print.ts";

/** Clears every host's limit on what a hook may add. */
export const DEFAULT_BUDGET = 8000;
export const LEAST_BUDGET = 500;

const USUAL_CLOSING_BYTES = 240;
const WORTH_SPENDING_BYTES = 80;

function compose(
  view: ChainView,
  contents: Contents,
  packed: Packed,
  options: BriefOptions,
): string {
  const { chain } = view;
  const shown = entriesOf(contents).filter((entry) => packed.has(entry));
  const body = SECTIONS.flatMap((section) => {
    const lines = shown.filter((entry) => entry.section === section).map((entry) =>
      entry.line(packed.get(entry) ?? 0)
    );
    if (section === "Goal") return lines;
    if (section !== "Plan") return lines.length > 0 ? [section, ...lines] : [];
    return contents.plan.length > 0 ? [`Plan: ${planProgress(chain.tree)}`, ...lines] : [];
  });
  return asLines([titleLine(chain), ...body, ...closingLines(chain, contents, packed, options)]);
}

export function renderBrief(view: ChainView, options: BriefOptions): string {
  const { budget } = options;
  const contents = contentsOf(view);
  const print = (packed: Packed): string => compose(view, contents, packed, options);
  const everything = packWhole(contents, budget);
  const whole = everything && print(everything);
  if (whole !== undefined && byteLength(whole) <= budget) return whole;
  // The closing lines depend on what was cut, so the room for entries is a guess that may need lowering.
  const within = (room: number, tries: number): string => {
    const packed = pack(contents, Math.floor(room), room);
    const brief = print(packed);
    const slack = budget - byteLength(brief);
    if (slack >= WORTH_SPENDING_BYTES) {
      // Cuts land on words, so some room comes back. Spending it may lengthen the closing lines.
      const fuller = print(pack(contents, slack - WORTH_SPENDING_BYTES / 4, room, packed));
      if (byteLength(fuller) <= budget) return fuller;
    }
    if (slack >= 0) return brief;
    return room <= 0
      ? cutEnd(brief, budget - 1) + "\n"
      : within(room + slack - 8 * tries, tries + 1);
  };
  return within(
    budget - byteLength(titleLine(view.chain)) - Math.min(budget / 12, USUAL_CLOSING_BYTES),
    0,
  );
}
