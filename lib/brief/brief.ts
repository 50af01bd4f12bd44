/** The brief: what still stands, what was ruled out and what is open, within a budget of bytes. */
import { asLines } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import { planProgress } from "../chain/labels.ts";
import type { ChainView } from "../chain/view.ts";
import { allocate, Ledger } from "./allocate.ts";
import { type Contents, contentsOf, entriesOf, SECTIONS } from "./contents.ts";
import { type BriefOptions, closingLines, titleLine } from "./frame.ts";

/** Clears every host's limit on what a hook may add. */
export const DEFAULT_BUDGET = 8000;
export const LEAST_BUDGET = 500;

const USUAL_CLOSING_BYTES = 240;
const WORTH_SPENDING_BYTES = 80;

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

/** The brief with every entry whole, if that fits. */
function wholeBrief(
  view: ChainView,
  contents: Contents,
  options: BriefOptions,
): string | undefined {
  const ledger = new Ledger(options.budget);
  // By rank, so that if it does not all fit, what was measured is needed anyway.
  const isWhole = [[contents.goal], ...Object.values(contents.ranked), contents.plan].every((
    entries,
  ) => ledger.grantEach(entries, (entry) => entry.wholeBytes));
  const brief = isWhole ? compose(view, contents, options) : undefined;
  ledger.clear();
  return brief !== undefined && byteLength(brief) <= options.budget ? brief : undefined;
}

export function renderBrief(view: ChainView, options: BriefOptions): string {
  const { budget } = options;
  const contents = contentsOf(view);
  const whole = wholeBrief(view, contents, options);
  if (whole !== undefined) return whole;
  // The closing lines depend on what was cut, so the room for entries is a guess that may need lowering.
  let room = budget - byteLength(titleLine(view.chain)) -
    Math.min(budget / 12, USUAL_CLOSING_BYTES);
  for (let tries = 0;; tries++) {
    const ledger = new Ledger(Math.floor(room));
    allocate(contents, ledger, room);
    const brief = compose(view, contents, options);
    const slack = budget - byteLength(brief);
    if (slack >= WORTH_SPENDING_BYTES) {
      // Cuts land on words, so some room comes back. Spending it may lengthen the closing lines.
      ledger.room = slack - WORTH_SPENDING_BYTES / 4;
      allocate(contents, ledger, room);
      const fuller = compose(view, contents, options);
      if (byteLength(fuller) <= budget) return fuller;
    }
    if (slack >= 0) return brief;
    if (room <= 0) return cutEnd(brief, budget - 1) + "\n";
    ledger.clear();
    room += slack - 8 * tries;
  }
}
