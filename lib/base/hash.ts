/**
 * A 64-bit digest as 16 hex digits, for naming files and noticing change. It is no defence against
 * forgery; the runtime's own digests are asynchronous or slow to load. Stored names depend on it.
 */
export function digest(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x9e3779b1);
    high ^= high >>> 15;
  }
  return hex32(low) + hex32(high);
}

export function hex32(value: number): string {
  return (value >>> 0).toString(16).padStart(8, "0");
}
