/** Writing an export to a file, without losing anything that the file held. */

import { isA, ThinkError } from "../base/error.ts";
import { digest } from "../base/hash.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { decodeText } from "../base/text/decode.ts";
import { isEvent, isHeader } from "../log/event.ts";
import { originOf } from "../log/identity.ts";
import { withPlainTimes } from "../log/lines.ts";
import { type Copy, mergeCopies } from "../merge/merge.ts";
import { dirname, join } from "../platform/path.ts";
import { findInStore } from "../store/catalog.ts";
import {
  ifPresent,
  ignoringErrors,
  makeFolder,
  PRIVATE_FILE,
  readSmallFile,
  readSmallText,
  realTarget,
  replaceFile,
  replaceLightly,
} from "../store/files.ts";
import { writeFailure } from "../store/io_error.ts";
import { type LoadedLog, readLog } from "../store/reader.ts";
import { sessionRoots } from "../store/session_state.ts";
import { Workspace } from "../store/workspace.ts";

const RECEIPT_BYTES = 64;
const ELSEWHERE = "name another file with `-o FILE`";

/** Holds a digest of what was last exported to a path, so that a later edit shows, and the chain's id. */
function receiptOf({ places }: Workspace, path: string): string | undefined {
  const [root] = sessionRoots(places);
  return root && join(root, "exports", digest(path));
}

function digestOfText(text: string): string {
  return digest(text.replaceAll("\r\n", "\n").trim());
}

function copyIn(text: string): Copy | undefined {
  const document = parseJson(text);
  const isExport = isRecord(document) && document.format === "think-export" &&
    Array.isArray(document.log);
  const [header, ...events] = isExport ? (document.log as unknown[]).map(withPlainTimes) : [];
  return isHeader(header) && events.every(isEvent) ? { header, events } : undefined;
}

/** Throws unless all that the copy holds is in the store too. */
async function requireMerged(
  workspace: Workspace,
  exported: LoadedLog,
  copy: Copy,
  path: string,
): Promise<void> {
  const stored = findInStore(workspace.places, copy.header.chain);
  const isSame = originOf(copy.header) === originOf(exported.chain.header);
  const { chain, events } = isSame || !stored ? exported : await readLog(stored);
  const { added, erased } = mergeCopies({ header: chain.header, events }, chain.lastStep, copy);
  if (originOf(copy.header) === originOf(chain.header) && added.length + erased.length === 0) {
    return;
  }
  throw new ThinkError(`${path} holds notes or erasures that are not in this store`, {
    do: "mergeOrForce",
    path,
  });
}

async function requireReplaceable(
  workspace: Workspace,
  log: LoadedLog,
  path: string,
  content: string,
): Promise<void> {
  const old = ignoringErrors(() =>
    decodeText(readSmallFile(path, LIMITS.logBytes) ?? Uint8Array.of(0xff), path)
  );
  const copy = old === undefined ? undefined : copyIn(old);
  if (copy) return await requireMerged(workspace, log, copy, path);
  const receipt = ignoringErrors(() =>
    readSmallText(receiptOf(workspace, path) ?? "", RECEIPT_BYTES)
  );
  const [written, chain] = receipt?.split(" ") ?? [];
  const found = old === undefined ? undefined : digestOfText(old);
  if (found === digestOfText(content) || found === digestOfText("")) return;
  const hint = `${ELSEWHERE}, or replace it with \`--force\``;
  if (found === undefined || found !== written) {
    throw new ThinkError(`${path} exists, and is not as an export from here left it`, hint);
  }
  const own = log.chain.header.chain;
  const isStillStored = chain
    ? chain === own || findInStore(workspace.places, chain)
    : old?.includes(own);
  if (!isStillStored) {
    throw new ThinkError(
      `${path} is an export of another chain, and may be the only copy of it`,
      hint,
    );
  }
}

export async function saveExport(
  workspace: Workspace,
  log: LoadedLog,
  named: string,
  content: string,
  force: boolean,
): Promise<void> {
  if (await readLog(named).then(() => true, (error) => isA("newer", error))) {
    throw new ThinkError(`${named} holds a chain, which an export would overwrite`, ELSEWHERE);
  }
  try {
    const path = realTarget(named);
    const old = ifPresent(() => Deno.statSync(path));
    if (old && !old.isFile) {
      throw new ThinkError(
        `${named} is not a regular file`,
        "name a file, or leave out -o to print the export",
      );
    }
    if (old && !force) await requireReplaceable(workspace, log, path, content);
    makeFolder(dirname(path));
    replaceFile(path, content, old?.mode ? old.mode & 0o777 : PRIVATE_FILE);
    const receipt = receiptOf(workspace, path);
    ignoringErrors(() =>
      receipt && replaceLightly(receipt, `${digestOfText(content)} ${log.chain.header.chain}`)
    );
  } catch (error) {
    throw writeFailure(error, named, `${ELSEWHERE}, or leave it out to print the export`);
  }
}
