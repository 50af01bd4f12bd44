/** The only two operations that remove anything. Both hold the lock, so a running writer is safe. */
import { isA } from "../base/error.ts";
import { isRecord } from "../base/json.ts";
import type { Warning } from "../base/remedy.ts";
import { decodeText } from "../base/text/decode.ts";
import { someOf } from "../base/text/wording.ts";
import type { ChainHead } from "../chain/chain.ts";
import { fold } from "../chain/fold.ts";
import { settleHead } from "../chain/recount.ts";
import {
  holdsCopy,
  planRedaction,
  redactDamagedLine,
  REDACTED,
  redactEvent,
  type Redaction,
  remainingQuotes,
} from "../chain/redaction.ts";
import { dirname } from "../platform/path.ts";
import { dropIndexes } from "../store/cache.ts";
import { ifPossible, removeFile, replaceFile, syncFolder } from "../store/files.ts";
import { leftoverLinks, sidecarsOf } from "../store/sidecars.ts";
import type { Workspace } from "../store/workspace.ts";
import { type HeldLog, withHeldLog } from "../store/writer.ts";

/** The tree file that a log was converted from keeps all else, since it is the user's own. */
function redactOriginal(path: string, { item, texts }: Redaction): void {
  const document = ifPossible(() =>
    JSON.stringify(
      JSON.parse(decodeText(Deno.readFileSync(path), path)),
      function (this: unknown, key: string, value: unknown): unknown {
        const isOwn = isRecord(this) && String(this.thoughtId) === item &&
          (key === "thought" || key === "outcome");
        return typeof value === "string" &&
            (isOwn || (key === "outcome" && holdsCopy(value.trim(), texts)))
          ? REDACTED
          : value;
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
  warning?: string;
}

/** Removes or blanks every copy of a text that think made outside the log itself. */
export function eraseCopies(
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
  dropIndexes(workspace.places);
}

export function redact(
  workspace: Workspace,
  path: string,
  name: string,
): Promise<RedactionAcknowledgement> {
  return withHeldLog(path, {}, async (held) => {
    const log = await held.load();
    const { chain, events } = log;
    const redaction = planRedaction(chain, events, name);
    // The copies go first: once the log is rewritten, a second run could not tell what to look for.
    eraseCopies(workspace, held, chain.header.chain, redaction);
    const warnings: Warning[] = [];
    if (log.conversion) redactOriginal(held.realPath(), redaction);
    else {
      const header = redaction.erasesGoal ? { ...chain.header, goal: REDACTED } : chain.header;
      const erased = events.map((event) => redactEvent(event, redaction));
      settleHead(fold(header, erased), erased.at(-1));
      const mend = (line: string, isFirst: boolean): string | undefined =>
        redactDamagedLine(line, isFirst, redaction);
      held.replace(held.rewritten(log, { header, events: erased, mend }));
    }
    const quotes = remainingQuotes(chain, redaction);
    if (quotes.length > 0) {
      warnings.push(
        { text: `the same text is also in ${someOf(quotes)}`, remedy: { do: "redactEach" } },
      );
    }
    if (redaction.subject === undefined && redaction.item !== undefined) {
      warnings.push(`also erased ${redaction.item}, which the goal was taken from`);
    }
    return {
      chain: chain.header.chain,
      redacted: redaction.subject ?? "goal",
      warning: workspace.warningOf(warnings),
    };
  });
}

/** Removes a log and all beside it, if it still `qualifies` once locked. Says whether it did. */
export function removeChain(
  workspace: Workspace,
  path: string,
  qualifies: (chainHead: ChainHead | undefined) => boolean,
): Promise<boolean> {
  return withHeldLog(path, {}, async (held) => {
    // A log that is damaged past reading can still be removed; one from a newer think cannot.
    const chainHead = held.chainHead() ??
      await held.loadIfAny().then((log) => log?.chain, (error) => {
        if (isA("newer", error)) throw error;
        return undefined;
      });
    if (!qualifies(chainHead)) return false;
    for (const sidecar of sidecarsOf(held.realPath())) removeFile(sidecar.path);
    removeFile(path);
    dropIndexes(workspace.places);
    syncFolder(dirname(path));
    return true;
  });
}
