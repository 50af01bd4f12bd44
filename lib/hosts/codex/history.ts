/** How Codex names its sessions. It keeps them for good. */

import { digest } from "../../base/hash.ts";
import { parseJson } from "../../base/json.ts";
import { MIB } from "../../base/limits.ts";
import { shellWord } from "../../base/text/wording.ts";
import { basename, join } from "../../platform/path.ts";
import { ignoringErrors, readEdge } from "../../store/files.ts";
import { fieldsOf, recordsIn, stringIn, textIn } from "../records.ts";
import type { History } from "../transcript_format.ts";
import { codexFolder } from "./hooks.ts";
import { rolloutsIn } from "./rollouts.ts";

const MOST_NAMES_BYTES = 16 * MIB;

export const codexHistory: History = {
  filesIn: (context) => rolloutsIn(codexFolder(context)),
  identify(path, { payload }) {
    const { id, source, git, parent_thread_id: parentId } = fieldsOf(payload);
    const { subagent } = fieldsOf(source);
    const { thread_spawn: spawn, other: hostsPurpose } = fieldsOf(subagent);
    const parent = subagent ? stringIn(fieldsOf(spawn).parent_thread_id ?? parentId) : undefined;
    const url = stringIn(fieldsOf(git).repository_url);
    return {
      id: stringIn(id) ?? basename(path),
      parent,
      isHostsOwn: subagent !== undefined && (parent === undefined || hostsPurpose !== undefined),
      origin: url && digest(url),
    };
  },
  reopen: (id) => `codex resume ${shellWord(id)}`,
  names(context) {
    const path = join(codexFolder(context), "session_index.jsonl");
    const lines = ignoringErrors(() => readEdge(path, "end", MOST_NAMES_BYTES))?.split("\n") ?? [];
    return new Map(
      recordsIn(lines.map(parseJson)).map((line) => [String(line.id), textIn(line.thread_name)]),
    );
  },
};
