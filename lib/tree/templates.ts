/** The decomposition patterns: ready-made ways to split a problem. */
import { usageError } from "../base/error.ts";
import { asKeyword, quote } from "../base/text/wording.ts";

export interface Part {
  name: string;
  /** Guides a built-in part. A custom part is its name alone. */
  question?: string;
}

const TEMPLATES: Record<string, Record<string, string>> = {
  "problem-solution": {
    "Analysis": "what exactly is wrong, and why?",
    "Design": "which approach would solve it?",
    "Implementation": "what has to change, and in what order?",
    "Validation": "how will we know that it works?",
  },
  "concept-implementation": {
    "Core Concept": "what is the idea at its simplest?",
    "Requirements": "what must hold for it to be of use?",
    "Strategy": "how do we get from here to there?",
    "Testing": "what would show that it is wrong?",
  },
  "abstract-concrete": {
    "Model": "what is the general rule?",
    "Examples": "what does it look like in real cases?",
    "Edge Cases": "where does the rule break?",
    "Integration": "how does it fit with what already exists?",
  },
  "system-components": {
    "Overview": "what is the system for?",
    "Components": "what are its parts, and what does each do?",
    "Interactions": "what passes between the parts?",
    "Boundaries": "what is outside it, and what crosses the edge?",
  },
};

export const PATTERN_NAMES: readonly string[] = [...Object.keys(TEMPLATES), "custom"];

/** The pattern that a name means, in any letter case and with hyphens, underscores or spaces. */
export function patternNamed(name: string): string {
  const key = asKeyword(name);
  if (PATTERN_NAMES.includes(key)) return key;
  throw usageError(
    `there is no pattern ${quote(name)}`,
    `the patterns are ${PATTERN_NAMES.join(", ")}`,
  );
}

/** `pattern` is one of `PATTERN_NAMES`; `custom` takes the caller's own parts. */
export function partsOf(pattern: string, custom: readonly string[]): Part[] {
  const template = TEMPLATES[pattern];
  if (template) return Object.entries(template).map(([name, question]) => ({ name, question }));
  if (custom.length > 0) return custom.map((name) => ({ name }));
  throw usageError("the custom pattern has no parts", { do: "nameParts" });
}

export function partText({ name, question }: Part): string {
  return question ? `${name}: ${question}` : name;
}
