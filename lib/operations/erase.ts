/** The only two operations that remove anything. Both hold the lock, so a running writer is safe. */
import { isA } from "../base/error.ts";
import { isRecord } from "../base/json.ts";
import type { Warning } from "../base/remedy.ts";
import { decodeText } from "../base/text/decode.ts";
import { someOf } from "../base/text/wording.ts";
import { allSteps, type Chain, type ChainHead } from "../chain/chain.ts";
import { fold } from "../chain/fold.ts";
import { settleHead } from "../chain/recount.ts";
import {
  planRedaction,
  redactDamagedLine,
  REDACTED,
  redactEvent,
  type Redaction,
  redactOutcome,
  redactText,
  remainingQuotes,
} from "../chain/redaction.ts";
import { originOf } from "../log/identity.ts";
import { dirname } from "../platform/path.ts";
import { removeBackup } from "../store/backup.ts";
import { dropIndexes } from "../store/cache.ts";
import { chainPaths, readEach } from "../store/catalog.ts";
import { ignoringErrors, realTarget, removeFile, replaceFile, syncFolder } from "../store/files.ts";
import { type LoadedLog, readLog, readState } from "../store/reader.ts";
import { leftoverLinks, type Sidecar, sidecarsOf } from "../store/sidecars.ts";
import type { Workspace } from "../store/workspace.ts";
import { type HeldLog, withHeldLog } from "../store/writer.ts";

/** The tree file that a log was converted from keeps all else, since it is the user's own. */
function redactOriginal(path: string, redaction: Redaction): void {
  const document = ignoringErrors(() =>
    JSON.stringify(
      JSON.parse(decodeText(Deno.readFileSync(path), path)),
      function (this: unknown, key: string, value: unknown): unknown {
        if (typeof value !== "string" || !isRecord(this)) return value;
        const id = String(this.thoughtId);
        if (key === "thought") return redactText(id, value, redaction);
        return key === "outcome" ? redactOutcome(id, value, redaction) : value;
      },
      2,
    )
  );
  if (document === undefined) removeFile(path);
  else replaceFile(path, document + "\n");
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

/** Removes or blanks every copy of a text that think made outside the log itself. */
export function eraseBeside(
  workspace: Workspace,
  held: HeldLog,
  chain: string,
  redaction: Redaction,
): void {
  const real = held.realPath();
  for (const sidecar of sidecarsOf(real)) {
    if (sidecar.kind === "orig") redactOriginal(sidecar.path, redaction);
    else removeFile(sidecar.path);
  }
  leftoverLinks(real, chain).forEach(removeFile);
  removeBackup(workspace.places, held.path);
  dropIndexes(workspace.places);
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
    eraseBeside(workspace, held, chain.header.chain, redaction);
    const header = { ...chain.header, goal: redaction.goal };
    const erased = events.map((event) => redactEvent(event, redaction));
    const after = fold(header, erased);
    if (log.conversion) redactOriginal(held.realPath(), redaction);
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
