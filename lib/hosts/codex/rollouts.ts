/** Finding Codex's rollout files, which lie in a folder for each day, or in one for the archived. */

import { dirname, join } from "../../platform/path.ts";
import { ignoringErrors, namesIn } from "../../store/files.ts";

function filesBelow(folder: string, depth: number): string[] {
  return (ignoringErrors(() => namesIn(folder)) ?? []).flatMap((name) => {
    if (/^rollout-.*\.jsonl(?:\.zst)?$/.test(name)) return [join(folder, name)];
    return depth > 0 && /^\d+$/.test(name) ? filesBelow(join(folder, name), depth - 1) : [];
  });
}

export function rolloutsIn(codexHome: string): string[] {
  return [
    ...filesBelow(join(codexHome, "sessions"), 3),
    ...filesBelow(join(codexHome, "archived_sessions"), 0),
  ];
}

/** The rollouts whose names end in these ids, among those that are kept with the one at `path`. */
export function rolloutsNamed(ids: readonly string[], path: string): Map<string, string> {
  if (ids.length === 0) return new Map();
  const home = /^(.*)[/\\](?:archived_)?sessions[/\\]/.exec(path)?.[1];
  const all = [...filesBelow(dirname(path), 0), ...home ? rolloutsIn(home) : []];
  return new Map(ids.flatMap((id) => {
    const found = all.find((other) =>
      other !== path && other.replace(/\.zst$/, "").endsWith(`${id}.jsonl`)
    );
    return found ? [[id, found]] : [];
  }));
}
