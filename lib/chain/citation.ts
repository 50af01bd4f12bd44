import type { Evidence } from "../log/event.ts";

export type Citation = Pick<Evidence, "path" | "from" | "to">;

/** Evidence as a reader sees it. `changed` is absent where the file could not be checked. */
export interface CheckedEvidence extends Citation {
  changed?: boolean;
}

/** Reads `PATH`, `PATH:L` or `PATH:L-L`. Whether the range makes sense is for the caller to say. */
export function parseCitation(spec: string): Citation {
  const colon = spec.lastIndexOf(":");
  const range = colon > 0 ? /^L?(\d{1,9})(?:-L?(\d{1,9}))?$/.exec(spec.slice(colon + 1)) : null;
  if (!range) return { path: spec };
  return { path: spec.slice(0, colon), from: Number(range[1]), to: Number(range[2] ?? range[1]) };
}

export function formatCitation({ path, from, to }: Citation): string {
  if (from === undefined) return path;
  return from === to ? `${path}:${from}` : `${path}:${from}-${to}`;
}
