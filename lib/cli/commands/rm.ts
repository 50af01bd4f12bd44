import { isA, usageError } from "../../base/error.ts";
import { DAY, HOUR } from "../../base/limits.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { quote } from "../../base/text/wording.ts";
import type { ChainHead } from "../../chain/chain.ts";
import { removeChain } from "../../operations/erase.ts";
import { unlessAbsent } from "../../store/log_file.ts";
import { peekLog } from "../../store/peek.ts";
import { pruneSessions } from "../../store/session_chains.ts";
import { sidecarFinder } from "../../store/sidecars.ts";
import type { Workspace } from "../../store/workspace.ts";
import { defineCommand } from "./command.ts";

const UNITS: Record<string, number> = { h: HOUR, d: DAY, w: 7 * DAY };

function parseAge(text: string): number {
  const [, count, unit = ""] = /^(\d{1,6}) ?([hdw])$/.exec(text.trim().toLowerCase()) ?? [];
  const ms = Number(count) * (UNITS[unit] ?? NaN);
  if (ms >= 0) return ms;
  throw usageError(
    `--older-than takes an age, not ${quote(text)}`,
    "write hours, days or weeks: `think rm --older-than 30d`",
  );
}

/** Every id is checked before anything is removed, so that a refusal changes nothing. */
async function namedChains(
  workspace: Workspace,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for (const id of ids) {
    const path = await workspace.findChain(id);
    await peekLog(path).catch((error) => {
      if (isA("newer", error)) throw error;
    });
    paths.set(id.trim().toLowerCase(), path);
  }
  return paths;
}

export const rm = defineCommand({
  name: "rm",
  summary: "Delete chains",
  details: "This cannot be undone. `think export --format json` saves a chain first.",
  params: {
    ids: { type: "texts", positional: true, value: "ID", help: "The chains to delete" },
    olderThan: {
      type: "text",
      value: "AGE",
      help: "This project's chains last written before then: 12h, 30d or 8w",
    },
    dryRun: { type: "switch", help: "Print what would be deleted, and delete nothing" },
  },
  examples: ["think rm kvfmxt", "think rm --older-than 30d --dry-run"],
  async run({ ids, olderThan, dryRun }, workspace, context) {
    if ((ids.length > 0) === (olderThan !== undefined)) {
      throw usageError(
        "rm takes chain ids or --older-than, and not both",
        "`think list` shows the ids and ages",
      );
    }
    const cutoff = olderThan === undefined
      ? undefined
      : context.now().getTime() - parseAge(olderThan);
    const qualifies = (chainHead: ChainHead | undefined): boolean =>
      cutoff === undefined || (chainHead !== undefined && Date.parse(chainHead.updatedAt) < cutoff);
    const doomed = cutoff === undefined ? await namedChains(workspace, ids) : new Map(
      (await workspace.projectChains()).filter(qualifies).map((
        { header, path },
      ) => [header.chain, path]),
    );
    if (doomed.size === 0) context.notice(`no chain in this project is older than ${olderThan}`);
    const sidecars = sidecarFinder();
    for (const [chain, path] of doomed) {
      // Printed one by one: if a later removal fails, these have still happened.
      if (dryRun) context.stdout.write(jsonLine({ chain, dryRun }));
      else if (await unlessAbsent(removeChain(workspace, path, qualifies, sidecars))) {
        context.stdout.write(jsonLine({ chain, removed: true }));
      }
    }
    if (!dryRun) pruneSessions(workspace.places, context.now(), workspace.session.key);
    return "";
  },
});
