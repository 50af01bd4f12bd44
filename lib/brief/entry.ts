/** One thing that the brief could say: our own words around texts that can be shortened. */
import type { Step } from "../log/event.ts";
import type { Purpose } from "./key_sentences.ts";

/** In the order in which they are printed. */
export const SECTIONS = [
  "Goal",
  "Conclusion",
  "Constraints",
  "Next",
  "Ruled out",
  "Needs a second look",
  "Open",
  "Recaps",
  "Standing (not revised)",
  "Plan",
  "Latest",
  "The last request",
  "The parent agent's last request",
  "The user's words",
  "Lasting notes",
  "Earlier summaries",
  "Approved plan",
  "Commits",
  "Still running",
  "Failing",
  "Tests",
  "Files changed",
  "Open to-do items",
  "The agent's last message",
] as const;

export type Section = typeof SECTIONS[number];

/** What an entry is to the reader. `rank.ts` says when each gets room. */
export type Tier =
  | "goal"
  | "conclusion"
  | "constraint"
  | "next"
  | "ruled out"
  | "recap"
  | "decision"
  | "reason"
  | "unsettled"
  | "next part"
  | "plan"
  | "request"
  | "user"
  | "lasting"
  | "earlier"
  | "state"
  | "progress"
  | "finding"
  | "action"
  | "plain"
  | "folded";

export interface Passage {
  text: string;
  purpose: Purpose;
  /** For a quotation, which is never given more than this. */
  most?: number;
  /** Part of a sentence is better than nothing of it. */
  mayCut?: boolean;
}

/** Our own words, printed as they are, or someone's text. */
export type Part = string | Passage;

export interface Entry {
  section: Section;
  /** The lines that it comes under, if they are not just the section's name. */
  headings?: readonly string[];
  tier: Tier;
  /** Within a tier, the greater gets room first. */
  worth: number;
  /** The steps that it shows. */
  steps?: readonly Step[];
  /** Called only if the entry is considered: most of a long chain never is. */
  parts(): Part[];
}

export function headingsOf(entry: Entry): readonly string[] {
  return entry.headings ?? [entry.section];
}
