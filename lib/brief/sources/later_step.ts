/** For a step that says something is not done yet: the later step that seems to have done it. */

import { sentencesOf } from "../../base/text/sentences.ts";
import { isUnrevised } from "../../chain/links.ts";
import type { ChainView } from "../../chain/view.ts";
import type { Step } from "../../log/event.ts";

const UNFINISHED =
  /\b(?:not (?:yet )?(?:been )?(?:fixed|written|done|implemented|tested|added|handled|checked)|not \w+ yet|still (?:open|to do|fail\w*|missing|broken)|unfixed|to-?do)\b/i;

/** The starts of its longer words, which is as much stemming as this needs. */
function wordsOf(text: string): Set<string> {
  return new Set(
    text.toLowerCase().match(/\b(?!with|that|this|from|have|still)[a-z][a-z\d]{3,4}/g),
  );
}

export function laterStepFor({ chain, standing }: ChainView, step: Step): Step | undefined {
  if (step.kind === "next" || !UNFINISHED.test(step.text)) return undefined;
  const claim = sentencesOf(step.text).find(({ text }) => UNFINISHED.test(text))?.text ?? "";
  const own = wordsOf(claim.replace(UNFINISHED, ""));
  // A bare "Not fixed." is about the rest of its step.
  const subject = own.size > 0 ? own : wordsOf(step.text);
  let best = {
    later: undefined as Step | undefined,
    shared: Math.max(Math.min(2, subject.size), Math.floor(own.size / 3)) - 1,
  };
  for (const later of chain.steps.slice(step.step + 1)) {
    if (!later || (later.kind !== "action" && !later.answers) || later.amends === step.step) {
      continue;
    }
    if (!isUnrevised(standing, later.step)) continue;
    const shared = [...wordsOf(later.text)].filter((word) => subject.has(word)).length;
    if (shared > Math.max(0, best.shared)) best = { later, shared };
  }
  return best.later;
}
