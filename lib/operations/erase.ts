/** The only two operations that remove anything. Both hold the lock, so a running writer is safe. */
import { isA } from "../base/error.ts";
import { isRecord, parseJson } from "../base/json.ts";
import type { Warning } from "../base/remedy.ts";
import { decodeText } from "../base/text/decode.ts";
import { marksOfErased } from "../base/text/erased_words.ts";
import { REDACTED, someOf } from "../base/text/wording.ts";
import { allSteps, type Chain, type ChainHead } from "../chain/chain.ts";
import { fold } from "../chain/fold.ts";
import { settleHead } from "../chain/recount.ts";
import {
  planRedaction,
  redactDamagedLine,
  redactEvent,
  type Redaction,
  redactOutcome,
  redactText,
  remainingQuotes,
} from "../chain/redaction.ts";
import type { Header } from "../log/event.ts";
import { originOf } from "../log/identity.ts";
import { dirname } from "../platform/path.ts";
import { removeBackup } from "../store/backup.ts";
import { dropIndexes, dropSessionIndexes } from "../store/cache.ts";
import { chainPaths, readEach } from "../store/catalog.ts";
import { realTarget, removeFile, replaceFile, syncFolder } from "../store/files.ts";
import { keepErasedMarks } from "../store/erased_marks.ts";
import { recordProject } from "../store/project.ts";
import { type LoadedLog, readLog, readState } from "../store/reader.ts";
import { leftoverLinks, type Sidecar, sidecarsOf } from "../store/sidecars.ts";
import type { Workspace } from "../store/workspace.ts";
import { type HeldLog, withHeldLog } from "../store/writer.ts";

/** The tree file that a log was converted from keeps all else, since it is the user's own. */
function redactOriginal(path: string, bytes: Uint8Array, redaction: Redaction): void {
  const text = decodeText(bytes, path);
  const tree = parseJson(text);
  function redactField(this: unknown, key: string, value: unknown): unknown {
    if (typeof value !== "string" || !isRecord(this)) return value;
    const id = String(this.thoughtId);
    if (key === "thought") return redactText(id, value, redaction);
    return key === "outcome" ? redactOutcome(id, value, redaction) : value;
  }
  const erased = [...redaction.texts, ...redaction.outcomes].map((each) =>
    JSON.stringify(each).slice(1, -1)
  );
  const content = tree === undefined
    ? erased.reduce((rest, each) => rest.replaceAll(each, REDACTED), text)
    : JSON.stringify(tree, redactField, 2) + "\n";
  replaceFile(path, content);
}

export interface RedactionAcknowledgement {
  chain: string;
  redacted: number | string;
  /** The other chains that held a copy of it. */
  copies?: string[];
  /** The new name of a branch whose name went too. */
  branch?: string;
  warning?: string;
}

/** The host's transcripts are not ours to change, so the words are left out whenever we quote them. */
function hideInQuotations(
  workspace: Workspace,
  project: string | undefined,
  texts: readonly string[],
): void {
  const marks = texts.flatMap(marksOfErased);
  const own = project && project !== workspace.places.project ? [workspace.in(project)] : [];
  for (const { places } of [workspace, ...own]) {
    if (!keepErasedMarks(places, marks)) {
      workspace.context.notice(
        "the state folder cannot be written, so quotations from past sessions may still show the text",
      );
    }
    recordProject(places);
    dropSessionIndexes(places);
  }
}

/** Removes or blanks every copy of a text that think made outside the log itself. */
export function eraseBeside(
  workspace: Workspace,
  held: HeldLog,
  header: Header,
  redaction: Redaction,
): void {
  const real = held.realPath();
  for (const sidecar of sidecarsOf(real)) {
    if (sidecar.kind === "orig") {
      redactOriginal(sidecar.path, Deno.readFileSync(sidecar.path), redaction);
    } else removeFile(sidecar.path);
  }
  leftoverLinks(real, header.chain).forEach(removeFile);
  removeBackup(workspace.places, held.path);
  dropIndexes(workspace.places);
  hideInQuotations(workspace, header.project, [...redaction.texts, ...redaction.outcomes]);
}

interface Erased {
  /** The chain as it was. */
  before: Chain;
  redaction: Redaction;
  quotes: (number | string)[];
}

function redactIn(workspace: Workspace, path: string, name: string): Promise<Erased> {
  return withHeldLog(path, {}, async (held) => {
    const log = await held.load();
    const { chain, events } = log;
    const redaction = planRedaction(chain, events, name);
    // The files beside it go first: once the log is rewritten, a second run could not tell what to look for.
    eraseBeside(workspace, held, chain.header, redaction);
    const header = { ...chain.header, goal: redaction.goal };
    const erased = events.map((event) => redactEvent(event, redaction));
    const after = fold(header, erased);
    // On Windows our own lock bars a read through any other handle.
    if (log.conversion) redactOriginal(held.realPath(), held.bytes(), redaction);
    else {
      settleHead(after, erased.at(-1));
      const mend = (line: string, isFirst: boolean): string | undefined =>
        redactDamagedLine(line, isFirst, redaction);
      held.replace(held.rewritten(log, { header, events: erased, mend }));
    }
    return { before: chain, redaction, quotes: remainingQuotes(after, redaction) };
  });
}

/** What a redaction's subject is called in another chain that has a copy of it. */
function namesOfCopies(own: Chain, { item, branch }: Redaction, other: Chain): string[] {
  const isRelated = originOf(other.header) === originOf(own.header);
  if (item === undefined && branch) {
    return isRelated && other.branches.has(branch.name) ? [`branch:${branch.name}`] : [];
  }
  if (item === undefined) return isRelated && other.header.goal === own.header.goal ? ["goal"] : [];
  if (typeof item === "string") {
    const copies = [...other.tree.byId.values()].filter(({ text }) =>
      isRelated && text === own.tree.byId.get(item)?.text
    );
    return copies.map(({ id }) => `thought:${id}`);
  }
  const { uid, text } = own.steps[item] ?? {};
  return allSteps(other).filter((step) =>
    step.text !== REDACTED && (uid && step.uid === uid || isRelated && step.text === text)
  ).map(({ step }) => `#${step}`);
}

/** An import of a diverged copy is a second chain, perhaps in another project. */
async function redactCopies(
  workspace: Workspace,
  { path, chain, events }: LoadedLog,
  name: string,
): Promise<string[]> {
  const redaction = planRedaction(chain, events, name);
  const others = chainPaths(workspace.places, true).filter((other) =>
    realTarget(other) !== realTarget(path)
  );
  const erasedIn: string[] = [];
  for await (const other of readEach(others, readState, workspace.context.notice)) {
    const names = namesOfCopies(chain, redaction, other.chain);
    for (const copy of names) await redactIn(workspace, other.path, copy);
    if (names.length > 0) erasedIn.push(other.chain.header.chain);
  }
  return erasedIn;
}

export async function redact(
  workspace: Workspace,
  path: string,
  name: string,
): Promise<RedactionAcknowledgement> {
  const copies = await redactCopies(workspace, await readLog(path), name);
  const { before, redaction, quotes } = await redactIn(workspace, path, name);
  const warnings: Warning[] = [];
  if (quotes.length > 0) {
    warnings.push({
      text: `the same text is also in ${someOf(quotes)}`,
      remedy: { do: "redactEach" },
    });
  }
  if (redaction.goalFrom !== undefined) {
    warnings.push(
      `also erased those words in ${redaction.goalFrom}, which the goal was taken from`,
    );
  }
  return {
    chain: before.header.chain,
    redacted: redaction.item ?? (name === "goal" ? name : "branch"),
    copies: copies.length > 0 ? copies : undefined,
    branch: redaction.branch?.renamed,
    warning: workspace.warningOf(warnings),
  };
}

/** Removes a log and all beside it, if it still `qualifies` once locked. Says whether it did. */
export function removeChain(
  workspace: Workspace,
  path: string,
  qualifies: (chainHead: ChainHead | undefined) => boolean,
  sidecars: (path: string) => Sidecar[],
): Promise<boolean> {
  return withHeldLog(path, {}, async (held) => {
    // A log that is damaged past reading can still be removed; one from a newer think cannot.
    const chainHead = held.chainHead() ??
      await held.loadIfAny().then((log) => log?.chain, (error) => {
        if (isA("newer", error)) throw error;
        return undefined;
      });
    if (!qualifies(chainHead)) return false;
    for (const sidecar of sidecars(held.realPath())) removeFile(sidecar.path);
    removeBackup(workspace.places, path);
    removeFile(path);
    dropIndexes(workspace.places);
    syncFolder(dirname(path));
    return true;
  });
}
