/** What a host's transcript reader is, and how it picks fields out of records that may be of any shape. */
import { isRecord, parseJson } from "../base/json.ts";
import { join } from "../platform/path.ts";
import type { Journal } from "../session/work.ts";

export type Fields = Record<string, unknown>;

export interface TranscriptFormat {
  recognises(record: Fields): boolean;
  /** Returns what takes each record in turn. What it does not know, it skips. */
  reader(journal: Journal): (record: Fields) => void;
  /** Whether the host itself keeps the user's messages through a compaction. */
  keepsUserWords?: true;
}

export function fieldsOf(value: unknown): Fields {
  const parsed = typeof value === "string" && value.startsWith("{") ? parseJson(value) : value;
  return isRecord(parsed) ? parsed : {};
}

export function recordsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

export function stringIn(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function exitCodeIn(value: unknown): number | undefined {
  return /^-?\d+$/.test(String(value)) ? Number(value) : undefined;
}

/** A string, or the texts of a list of blocks. */
export function textIn(content: unknown): string {
  return stringIn(content) ??
    recordsIn(content).flatMap(({ text }) => stringIn(text) ?? []).join("\n");
}

/** The titles of the items that are still to do. */
export function openItems(items: unknown, title: string): string[] {
  return recordsIn(items).filter(({ status }) => status === "pending" || status === "in_progress")
    .flatMap((item) => stringIn(item[title]) ?? []);
}

/** A transcript may be another system's, so both kinds of absolute path count. */
export function pathFrom(folder: string | undefined, path: string): string {
  if (folder === undefined || /^(?:[/\\]|[A-Za-z]:)/.test(path)) return path;
  return join(folder, path);
}
