// `deno task fit-offers` writes this file.
import type { Features } from "./features.ts";

/** The log-odds that each feature adds. */
export const OFFER_WEIGHTS: Features = {
  inAll: 0.75,
  inSentence: 0.55,
  together: -0.35,
  inOpening: 2.18,
  inGoalToo: 0.18,
  coinages: -0.03,
  opensWithCoinage: 0.45,
  phrases: 0.79,
  inGoal: 1.39,
  inChain: 0.37,
  chainShare: 1.52,
  unheardOf: -0.15,
  sentenceLength: 0.6,
  queryLength: -3.07,
  meanNoteLength: 0.07,
  notes: -0.45,
};
export const WITH_NO_FEATURE = -2.21;
