/** Words about a step, in pieces that each format spells and escapes in its own way. */

/** Our own words, a step's number, or a name that the caller chose and each format must escape. */
export type Piece = string | number | { name: string };

export type Label = Piece[];
