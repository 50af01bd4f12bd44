/** Picking fields out of a host's records, which may be of any shape. */
import { isRecord, parseJson } from "../base/json.ts";
import { join } from "../platform/path.ts";
import { patchedLines } from "../session/changed_lines.ts";
import type { Happening } from "../session/events.ts";
import { ignoringErrors } from "../store/files.ts";

export type Fields = Record<string, unknown>;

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

const PATCH_SECTION = /^(?=\*\*\* (?:Add|Update|Delete) File: )/m;
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+?)\r?$(?:\n\*\*\* Move to: (.+?)\r?$)?/m;

/** The edits of a patch in the `apply_patch` format, which several hosts offer to OpenAI's models. */
export function editsInPatch(patch: string, folder: string | undefined): Happening[] {
  return patch.split(PATCH_SECTION).flatMap((section): Happening[] => {
    const [, verb, path, movedTo] = PATCHED_FILE.exec(section) ?? [];
    if (path === undefined) return [];
    const lines = patchedLines(section);
    const edit = { type: "edit" as const, path: pathFrom(folder, path) };
    if (movedTo === undefined) return [{ ...edit, isDeleted: verb === "Delete", lines }];
    return [{ ...edit, isDeleted: true }, { ...edit, path: pathFrom(folder, movedTo), lines }];
  });
}

/** A pattern for whole blocks in these tags. Only known tags count: a user may type `<order-id>`. */
export function blocksIn(tags: string): RegExp {
  return new RegExp(`<(${tags})(?: [^<>\\n]*)?>[^]*?</\\1>`, "g");
}

export function tagIn(text: string, tag: string): string | undefined {
  return new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(text)?.[1];
}

/** The path in a `file:` URL, of this system or another. Anything else is a path already. */
export function pathInUrl(value: string): string {
  if (!value.startsWith("file://")) return value;
  const path = ignoringErrors(() => decodeURIComponent(value.slice(7))) ?? value.slice(7);
  if (/^\/[A-Za-z]:/.test(path)) return path.slice(1).replaceAll("/", "\\");
  return path.startsWith("/") ? path : `\\\\${path.replaceAll("/", "\\")}`;
}
