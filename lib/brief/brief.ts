/** The brief: what stands, what was ruled out and what is next, in a budget of bytes. */
import { asLines } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import { candidatesOf } from "./candidates.ts";
import type { Material } from "./material.ts";
import { pack, type Packed, packWhole } from "./pack.ts";
import {
  bodyLines,
  type BriefOptions,
  closingLines,
  type Cuts,
  cutsOf,
  notesLeftOut,
  titleLine,
} from "./print.ts";

export const LEAST_BUDGET = 500;

/** The list of steps that the last line offers, from the most exact to the shortest. */
const RANGES_OFFERED = [8, 2, 1];

/** When the closing lines do not fit, the entries give up at least this many bytes. */
const LEAST_STEP_BACK = 8;

export function renderBrief(material: Material, options: BriefOptions): string {
  const { view } = material;
  const { budget } = options;
  const entries = candidatesOf(material);
  const opening = view ? [titleLine(view, budget)] : [];
  const closing = (cuts: Cuts, mostRanges: number): string[] =>
    view
      ? closingLines(view, cuts, options, mostRanges)
      : notesLeftOut(cuts, options).concat(options.cautions ?? []);
  const print = (packed: Packed, mostRanges: number): string =>
    asLines(
      opening.concat(bodyLines(entries, packed), closing(cutsOf(entries, packed), mostRanges)),
    );

  const everything = packWhole(entries, budget);
  const whole = everything && print(everything, 1);
  if (whole !== undefined && byteLength(whole) <= budget) return whole;

  /** The closing lines depend on what was packed, so they may take back some of its room. */
  function fitted(room: number): string {
    const packed = pack(entries, room);
    let brief = "";
    for (const mostRanges of RANGES_OFFERED) {
      brief = print(packed, mostRanges);
      if (byteLength(brief) <= budget) return brief;
    }
    const less = room - Math.max(LEAST_STEP_BACK, byteLength(brief) - budget);
    return less > 0 ? fitted(less) : cutEnd(brief, budget - 1) + "\n";
  }
  return fitted(budget - byteLength(print(new Map(), 1)));
}
