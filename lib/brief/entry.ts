/** One thing that the brief could say: our own words around texts that can be shortened. */
import type { Step } from "../log/event.ts";
import type { EntryKind } from "./order.ts";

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
  "The first request",
  "The last request",
  "The parent agent's last request",
  "The user's words",
  "A script's prompts",
  "Lasting notes",
  "Earlier summaries",
  "Approved plan",
  "Latest commits",
  "Still running",
  "Failing",
  "Runs to check",
  "Tests were run with",
  "Files changed",
  "Open to-do items",
  "The agent's last message",
  "Why it stopped",
] as const;

export type Section = typeof SECTIONS[number];

/** Someone's text, which may be shortened. */
export interface Quoted {
  text: string;
  /** It is never given more than this, however much room there is. */
  mostBytes?: number;
  /** Which of its sentences to keep first, if not the first and the last. */
  priorityOf?: (sentence: string) => number;
}

/** A string is our own words, which are printed as they are. */
export type Part = string | Quoted;

export interface Entry {
  section: Section;
  /** The lines that it comes under, if they are not just the section's name. */
  headings?: readonly string[];
  kind: EntryKind;
  /** Among the entries of a kind, the greater gets room first. */
  priority: number;
  /** The steps that it shows. */
  steps?: readonly Step[];
  /** Called only if the entry is considered: most of a long chain never is. */
  parts(): Part[];
}

export function headingsOf(entry: Entry): readonly string[] {
  return entry.headings ?? [entry.section];
}
