/** A seeded source of choices (xorshift32), for trials whose next move depends on the last result. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
  const pick = (items) => items[below(items.length)];
  return { below, pick, maybe: (oneIn, make) => below(oneIn) === 0 ? make() : undefined };
}
