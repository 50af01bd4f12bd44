/** The places in a text that name a step or a web address. */

export interface Reference {
  index: number;
  text: string;
  /** Absent for an address. */
  step?: number;
}

const CANDIDATES =
  /https?:\/\/[!#-;=?-[\]_a-z{}~\p{L}\p{M}\p{N}]+|(?<![\w&#/])#[1-9]\d{0,5}\b(?:(?:,? (?:and|or) |, ?|[-–/])#[1-9]\d{0,5}\b){0,20}|\b[Ss]tep \d{1,6}\b|\b[Ss]teps \d{1,6}\b(?:(?:, | and |, and )\d{1,6}\b){0,20}/gu;
/** After any other word, as in "PR #3" or "worker #2", the number is that thing's. */
const LEADS_TO_A_STEP =
  /^(?:steps?|thoughts?|see|cf|per|in|of|by|from|to|on|at|as|with|for|and|or|but|so|if|than|that|both|since|given|because|after|before|about|against|(?:un)?like|(?:revis|refut|supersed|replac)e[sd]?|(?:confirm|answer|amend|contradict|support|correct|explain|recap)(?:s|ed)?|out|hypothesis|finding|decision|constraint|question|end)$/i;
const HAS_ITS_OWN_NUMBERS =
  /^(?:PRs?|MRs?|issues?|tickets?|bugs?|requests?|colou?r|background|fix(?:es)?|closes)$/i;

/** Without the sentence that goes on after it. Brackets that it opens itself are part of it. */
function addressIn(found: string): string {
  // Chinese and Japanese go on with no space, but not from the middle of a word in the address.
  const [text = ""] = found.split(
    /(?<=[A-Za-z\d),])(?=[\u3040-\ud7af](?![^/.]*[/.][\w/]))|\]\(/u,
    1,
  );
  let depth = 0;
  const unopened = [...text.matchAll(/[()[\]{}]/g)].find(([mark]) =>
    (depth += "([{".includes(mark) ? 1 : -1) < 0
  );
  return text.slice(0, unopened?.index).replace(/[.,;:!?*'([{]+$/, "");
}

function namesAStep(before: string): boolean {
  const [, word, gap = ""] = /([A-Za-z]+)([^\p{L}\d]*)$/u.exec(before) ?? [];
  if (word === undefined || LEADS_TO_A_STEP.test(word)) return true;
  return HAS_ITS_OWN_NUMBERS.test(word) ? /[.;]/.test(gap) : /\S/.test(gap);
}

export function referencesIn(text: string): Reference[] {
  return [...text.matchAll(CANDIDATES)].flatMap(({ 0: found, index }): Reference[] => {
    if (found.startsWith("http")) {
      return [{ index, text: addressIn(found) }].filter(({ text }) =>
        text.length > "https://".length
      );
    }
    // "Step 1: install" is one of the text's own instructions.
    if (
      /^step \d/i.test(found) &&
      /(?:^|[\n.;:] ?)[\s*#>-]*$/.test(text.slice(Math.max(0, index - 12), index)) &&
      /^\**(?:[:.)]| [-–—] )/.test(text.slice(index + found.length, index + found.length + 5))
    ) return [];
    if (found[0] === "#" && !namesAStep(text.slice(Math.max(0, index - 40), index))) return [];
    return [...found.matchAll(/(?:#|step )?(\d+)/gi)].map((number) => ({
      index: index + number.index,
      text: number[0],
      step: Number(number[1]),
    }));
  });
}

/** The steps that a text names outside its code. */
export function stepReferencesIn(text: string): Required<Reference>[] {
  const prose = text.replace(/```[^]*?```|`[^`\n]*`/g, (code) => " ".repeat(code.length));
  return referencesIn(prose).filter((found): found is Required<Reference> =>
    found.step !== undefined
  );
}
