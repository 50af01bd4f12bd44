// Letters cost fewer tokens than letters mixed with digits, and consonants spell no words.
const ALPHABET = "bcdfghjklmnpqrstvwxz";
export const CHAIN_ID_LENGTH = 6;

export function chainIdFrom(entropy: ArrayLike<number>): string {
  return Array.from(entropy, (value) => ALPHABET[value % ALPHABET.length])
    .slice(0, CHAIN_ID_LENGTH).join("");
}

/** An id becomes a file name, so nothing else may pass. */
export function isChainId(value: unknown): value is string {
  return typeof value === "string" && /^[a-z0-9]{1,32}$/.test(value);
}
