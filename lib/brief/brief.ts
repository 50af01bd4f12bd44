/** The brief: what stands, what was ruled out and what is next, in a budget of bytes. Candidates, rank, pack, print. */
import { asLines } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import { candidatesOf } from "./candidates.ts";
import type { Material } from "./material.ts";
import { pack, type Packed, packWhole } from "./pack.ts";
import {
  bodyLines,
  closingLines,
  type Cuts,
  cutsOf,
  notesLeftOut,
  type Setting,
  titleLine,
} from "./print.ts";
import { rank } from "./rank.ts";

export const LEAST_BUDGET = 500;

/** The list of steps that the last line offers, from the most exact to the shortest. */
const RANGES_OFFERED = [8, 2, 1];

export function renderBrief(material: Material, setting: Setting): string {
  const { view } = material;
  const { budget } = setting;
  const entries = candidatesOf(material);
  const opening = view ? [titleLine(view, budget)] : [];
  const closing = (cuts: Cuts, mostRanges: number): string[] =>
    view
      ? closingLines(view, cuts, setting, mostRanges)
      : notesLeftOut(cuts, setting).concat(setting.cautions ?? []);
  const print = (packed: Packed, mostRanges: number): string =>
    asLines(
      opening.concat(bodyLines(entries, packed), closing(cutsOf(entries, packed), mostRanges)),
    );

  const everything = packWhole(entries, budget);
  const whole = everything && print(everything, 1);
  if (whole !== undefined && byteLength(whole) <= budget) return whole;

  /** The closing lines depend on what was packed, so they may take back some of its room. */
  function fitted(room: number): string {
    const packed = pack(rank(entries, budget), room);
    let brief = "";
    for (const mostRanges of RANGES_OFFERED) {
      brief = print(packed, mostRanges);
      if (byteLength(brief) <= budget) return brief;
    }
    const less = room - Math.max(8, byteLength(brief) - budget);
    return less > 0 ? fitted(less) : cutEnd(brief, budget - 1) + "\n";
  }
  return fitted(budget - byteLength(print(new Map(), 1)));
}
