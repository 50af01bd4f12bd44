/** Reading a project's rules, and telling a session of them once. */
import { asThinkError, isA } from "../base/error.ts";
import { digest } from "../base/hash.ts";
import { RULES_BYTES } from "../base/limits.ts";
import { byteLength } from "../base/text/shorten.ts";
import { join } from "../platform/path.ts";
import { type Rule, rulesText, standingRules } from "../rules/rules.ts";
import { EvidenceReader } from "../store/evidence.ts";
import { exists } from "../store/files.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { type Places, PROPOSALS_FILE, RULES_FILE } from "../store/places.ts";
import { projectStateFolder } from "../store/project_folders.ts";
import { readLog } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";

/** Of a small budget, the rules take no more than this. */
const RULES_SHARE = 1 / 3;

export function rulesPath(places: Places): string | undefined {
  const folder = projectStateFolder(places);
  return folder && join(folder, RULES_FILE);
}

export function proposalsPath(places: Places): string | undefined {
  const folder = projectStateFolder(places);
  return folder && join(folder, PROPOSALS_FILE);
}

export async function readRules({ places }: Workspace): Promise<Rule[]> {
  const path = rulesPath(places);
  const log = path && exists(path) && await unlessAbsent(readLog(path));
  if (!log) return [];
  const reader = new EvidenceReader(places.checkout);
  return standingRules(log.chain).map(({ step, text, at, revises, evidence }) => ({
    rule: step,
    text,
    at,
    revises,
    evidence: evidence?.map((cited) => reader.check(cited)),
  }));
}

/** What the session was last told, as a digest. */
export function toldRules({ sessionState }: Workspace): string {
  return sessionState.get("toldRules");
}

export function noteRulesTold({ sessionState }: Workspace, text: string): void {
  if (text) sessionState.set("toldRules", digest(text));
  else sessionState.clear("toldRules");
}

/** What to say to a reader who was `told` this before: nothing, if that still holds. */
export function rulesNews(text: string, told: string): string {
  if (told === "") return text;
  if (told === digest(text)) return "";
  return text
    ? text.replace(":", ", as changed:")
    : "The user has dropped this project's standing rules.\n";
}

/** Wraps a brief. The rules take their share of its budget, and follow it. */
export async function withRules(
  workspace: Workspace,
  budget: number,
  brief: (left: number) => Promise<string>,
): Promise<string> {
  const rules = await readRules(workspace).catch((error) => {
    workspace.context.notice(`the rules cannot be read: ${asThinkError(error).message}`);
    return [];
  });
  const text = rulesText(rules, Math.min(RULES_BYTES, Math.floor(budget * RULES_SHARE)));
  if (text === rulesText(rules)) noteRulesTold(workspace, text);
  return await brief(budget - byteLength(text)).catch((error) => {
    if (text && isA("absent", error)) return "";
    throw error;
  }) + text;
}
