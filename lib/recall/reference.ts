/** A quotation from a past session is named by digests of its session and of its message. */

import { digest, hex32 } from "../base/hash.ts";
import { basename, dirname } from "../platform/path.ts";

const DIGITS = 6;

/** What a reference calls a transcript. It outlasts archiving and compression. */
export function sessionLabel(path: string): string {
  const name = basename(path) === "events.jsonl" ? basename(dirname(path)) : basename(path);
  return digest(name.replace(/\.zst$/, "")).slice(0, DIGITS);
}

export function referenceTo(path: string, messageId: number): string {
  return `${sessionLabel(path)}@${hex32(messageId).slice(-DIGITS)}`;
}
