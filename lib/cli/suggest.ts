import leven from "leven";

/** The candidate that was most likely meant, if any is close. We suggest it and never run it. */
export function closest(typed: string, candidates: readonly string[]): string | undefined {
  const word = typed.toLowerCase().slice(0, 60);
  const letters = word.replace(/^-+/, "");
  const scored = candidates.map((candidate) => {
    const bare = candidate.replace(/^-+/, "");
    const isPrefix = letters.length >= 3 && (bare.startsWith(letters) || letters.startsWith(bare));
    return { candidate, distance: Math.min(leven(letters, bare), isPrefix ? 1.5 : Infinity) };
  });
  const [best] = scored.sort((a, b) => a.distance - b.distance);
  return best && best.distance <= (letters.length > 3 ? 2 : 1) ? best.candidate : undefined;
}
