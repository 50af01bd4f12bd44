/**
 * A project's `.think/` can go and come back, as with `git stash -a`. In between, its chains were
 * restored to the state folder and may have grown, so each is joined with the one that came back.
 */

import { join } from "../platform/path.ts";
import { ignoringErrors, namesIn } from "../store/files.ts";
import { projectFolders } from "../store/project.ts";
import type { Workspace } from "../store/workspace.ts";

export async function reuniteChains({ places, context }: Workspace): Promise<void> {
  const [local, state] = [places.stores[0], places.stores.at(-1)];
  if (!local || !state || local === state || state.root !== places.stateFolder) return;
  // Looking for the project's folders restores what the returned store lacks.
  projectFolders(places);
  const logsIn = (folder: string): string[] =>
    (ignoringErrors(() => namesIn(folder)) ?? []).filter((name) => name.endsWith(".jsonl"));
  const restored = new Set(logsIn(state.chains));
  const doubled = restored.size > 0
    ? logsIn(local.chains).filter((name) => restored.has(name))
    : [];
  for (const name of doubled) {
    const { joinCopies } = await import("./join_copies.ts");
    await joinCopies(join(local.chains, name), join(state.chains, name), context.notice);
  }
}
