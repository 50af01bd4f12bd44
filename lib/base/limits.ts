export const MIB = 1024 * 1024;
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const LIMITS = {
  textBytes: MIB,
  entries: 100_000,
  logBytes: 256 * MIB,
  treeDepth: 100,
  nameCharacters: 100,
  importDocumentBytes: 256 * MIB,
  importLineBytes: 64 * MIB,
  evidenceFileBytes: 8 * MIB,
  lockWaitMs: 10_000,
} as const;

/** The brief's usual size, which clears every host's limit on what a hook may add. */
export const BRIEF_BYTES = 8000;

/** The most of it that the project's rules may take. */
export const RULES_BYTES = 2500;

/** A chain left alone this long may belong to another task. */
export const IDLE_MS = 6 * HOUR;
