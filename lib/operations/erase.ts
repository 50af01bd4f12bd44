/** The only two operations that remove anything. Both hold the lock, so a running writer is safe. */
import { concatBytes } from "../base/bytes.ts";
import { isA } from "../base/error.ts";
import { isRecord } from "../base/json.ts";
import type { Warning } from "../base/remedy.ts";
import { decodeText } from "../base/text/decode.ts";
import { someOf } from "../base/text/wording.ts";
import type { Tip } from "../chain/chain.ts";
import {
  holdsCopy,
  planRedaction,
  redactDamagedLine,
  REDACTED,
  type Redaction,
  redactRecord,
  remainingQuotes,
} from "../chain/redaction.ts";
import { isEvent, isHeader } from "../log/event_check.ts";
import { dirname } from "../platform/path.ts";
import { encodeLines, LINE_FEED, parseLineBytes } from "../store/codec.ts";
import { ifPossible, removeFile, replaceFile, syncFolder } from "../store/files.ts";
import { leftoverLinks, sidecarsOf } from "../store/sidecars.ts";
import { Workspace } from "../store/workspace.ts";
import { withHeldLog } from "../store/writer.ts";

/** Line by line, so that damaged lines keep their place and what can be recovered from them. */
function redactLines(bytes: Uint8Array, redaction: Redaction): Uint8Array {
  const lines: Uint8Array[] = [];
  for (let start = 0, offset = 0; start < bytes.length; offset += lines.at(-1)?.length ?? 0) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    const record = parseLineBytes(line);
    if (isEvent(record) || isHeader(record)) {
      lines.push(...encodeLines([redactRecord(record, redaction)], offset));
    } else {
      const blanked = redactDamagedLine(
        new TextDecoder().decode(line).trimEnd(),
        start === 0,
        redaction,
      );
      lines.push(blanked ? new TextEncoder().encode(blanked + "\n") : line);
    }
    start = end;
  }
  return concatBytes(lines);
}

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

export function redact(
  workspace: Workspace,
  path: string,
  name: string,
): Promise<RedactionAcknowledgement> {
  return withHeldLog(path, {}, async (held) => {
    const { chain, events, conversion, end } = await held.load();
    const redaction = planRedaction(chain, events, name);
    const real = held.realPath();
    // The copies go first: once the log is rewritten, a second run could not tell what to look for.
    for (const sidecar of sidecarsOf(real)) {
      if (sidecar.kind === "orig") redactOriginal(sidecar.path, redaction);
      else removeFile(sidecar.path);
    }
    leftoverLinks(real, chain.header.chain).forEach(removeFile);
    const warnings: Warning[] = [];
    if (conversion) redactOriginal(real, redaction);
    else held.replace(redactLines(held.bytes().subarray(0, end), redaction));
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
  path: string,
  qualifies: (tip: Tip | undefined) => boolean,
): Promise<boolean> {
  return withHeldLog(path, {}, async (held) => {
    // A log that is damaged past reading can still be removed; one from a newer think cannot.
    const tip = held.tip() ?? await held.loadIfAny().then((log) => log?.chain, (error) => {
      if (isA("newer", error)) throw error;
      return undefined;
    });
    if (!qualifies(tip)) return false;
    for (const sidecar of sidecarsOf(held.realPath())) removeFile(sidecar.path);
    removeFile(path);
    syncFolder(dirname(path));
    return true;
  });
}
