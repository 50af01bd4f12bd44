import { asKeyword } from "../base/text/wording.ts";

export const KINDS = [
  "constraint",
  "hypothesis",
  "question",
  "finding",
  "decision",
  "action",
  "dead-end",
  "next",
] as const;

export type Kind = typeof KINDS[number];

const OTHER_NAMES = new Map<string, Kind>([
  ["open-question", "question"],
  ["ruled-out", "dead-end"],
  ["deadend", "dead-end"],
  ["next-step", "next"],
  ["next-steps", "next"],
]);

/** The kind that a name means, in any letter case and with spaces, hyphens or underscores. */
export function kindNamed(name: string): Kind | undefined {
  const key = asKeyword(name);
  return KINDS.find((kind) => kind === key) ?? OTHER_NAMES.get(key);
}

/** The kind that a leading label such as `Dead end:` or `**Finding**:` gives a text. */
export function kindOfLabel(text: string): Kind | undefined {
  const label = /^(?:\*\*|__)?([A-Za-z][A-Za-z -]{3,13})(?:\*\*|__)? ?[:：]/.exec(text)?.[1];
  return label === undefined ? undefined : kindNamed(label);
}

export function withoutLabel(text: string): string {
  return kindOfLabel(text) ? text.slice(text.search(/[:：]/) + 1) : text;
}

/** The kind of a step that refutes another: a dead end, unless it says that it is something more. */
export function kindOfRefutation(stated: Kind | undefined): Kind {
  return stated === undefined || stated === "finding" ? "dead-end" : stated;
}
