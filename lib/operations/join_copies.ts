/** Making one log of two copies of a chain. */

import { asThinkError, isA } from "../base/error.ts";
import { originOf } from "../log/identity.ts";
import { mergeCopies } from "../merge/merge.ts";
import { identityOf, removeFile } from "../store/files.ts";
import { isMissing } from "../store/io_error.ts";
import { saveSidecar, sidecarsOf } from "../store/sidecars.ts";
import { type HeldLog, withHeldLog } from "../store/writer.ts";

async function absorb(kept: HeldLog, other: HeldLog): Promise<void> {
  const [ours, theirs] = [await kept.load(), await other.load()];
  const { header, lastStep } = ours.chain;
  if (originOf(header) !== originOf(theirs.chain.header)) return;
  const merge = mergeCopies({ header, events: ours.events }, lastStep, {
    header: theirs.chain.header,
    events: theirs.events,
  });
  // Both were written here, so only what was imported before still counts as that.
  const imported = new Set(theirs.events.filter((event) => event.imported).map(({ uid }) => uid));
  for (const event of merge.added) if (!imported.has(event.uid)) event.imported = undefined;
  kept.saveTornTail(ours);
  if (theirs.damaged.length > 0) saveSidecar(kept.realPath(), "torn", other.bytes());
  for (const { path, kind } of sidecarsOf(other.path)) {
    saveSidecar(kept.realPath(), kind, Deno.readFileSync(path));
    removeFile(path);
  }
  kept.replace(kept.rewritten(ours, merge));
  removeFile(other.path);
}

/** The other is removed once all that it holds is kept. A failure leaves both, for the next command. */
export async function joinCopies(
  keptPath: string,
  otherPath: string,
  notice: (text: string) => void,
): Promise<void> {
  try {
    const [one, two] = [keptPath, otherPath].map((path) => identityOf(Deno.statSync(path)));
    // A backup may be a second name of the same file, which cannot be locked twice.
    if (one === two) return removeFile(otherPath);
    await withHeldLog(
      keptPath,
      {},
      (kept) => withHeldLog(otherPath, {}, (other) => absorb(kept, other)),
    );
  } catch (error) {
    if (!isA("absent", error) && !isMissing(error)) {
      notice(`${otherPath} is a second copy of a chain: ${asThinkError(error).message}`);
    }
  }
}
