/** Recording which chains a session has had, and forgetting the sessions that are over. */
import { DAY } from "../base/limits.ts";
import type { Context } from "../platform/context.ts";
import { dirname, join, pathWithin } from "../platform/path.ts";
import {
  exists,
  ignoringErrors,
  makeFolder,
  namesIn,
  PRIVATE_FILE,
  readEdge,
  readSmallText,
  removeFile,
  replaceFile,
} from "./files.ts";
import { writeFailure } from "./io_error.ts";
import { type Places, requireStore } from "./places.ts";
import {
  type ChainAddress,
  parsePointer,
  type Pointer,
  readPointer,
  type Session,
} from "./sessions.ts";
import { sessionFile, sessionRoots } from "./session_state.ts";

/** How long a session's files outlast their last use: with a chain that is still there, and with none. */
const KEPT_WITH_CHAIN_MS = 90 * DAY;
const KEPT_WITHOUT_MS = 7 * DAY;

/** Notes that the session has had this chain, and makes it the current one if asked to. */
export function noteSessionChain(
  { context, places, session }: { context: Context; places: Places; session: Session },
  address: ChainAddress,
  { current }: { current: boolean },
): void {
  const { root } = requireStore(places);
  const previous = ignoringErrors(() => readPointer(places, session.key));
  // Later than the last one even if the clock was set back.
  const since = Math.max(
    context.now().getTime(),
    typeof previous === "object" ? previous.since + 1 : 0,
  );
  const path = pathWithin(root, address.path) ?? address.path;
  const line =
    JSON.stringify({ chain: address.chain, path, since, byServer: context.outlivesSessions }) +
    "\n";
  const pointerFile = sessionFile(root, session.key, "current");
  try {
    makeFolder(dirname(pointerFile));
    // Appended, so that subagents starting chains at once cannot undo each other.
    Deno.writeTextFileSync(sessionFile(root, session.key, "chains"), line, {
      append: true,
      mode: PRIVATE_FILE,
    });
    if (current) replaceFile(pointerFile, line);
  } catch (error) {
    throw writeFailure(error, dirname(pointerFile));
  }
  // Outside a project with its own store, the session would else find its previous chain current.
  const outer = places.stateFolder && sessionFile(places.stateFolder, session.key, "current");
  if (current && session.variable && outer && outer !== pointerFile && exists(outer)) {
    ignoringErrors(() => replaceFile(outer, JSON.stringify({ ...address, since })));
  }
}

/** Gives one session's pointer in the state folder to another that has none. */
export function handOverPointer({ stateFolder }: Places, from: string, to: string): void {
  if (stateFolder === undefined || exists(sessionFile(stateFolder, to, "current"))) return;
  ignoringErrors(() =>
    Deno.renameSync(
      sessionFile(stateFolder, from, "current"),
      sessionFile(stateFolder, to, "current"),
    )
  );
}

/** The chains that the session started or used lately, latest first, each with when it first did. Some may be gone. */
export function sessionChains(places: Places, key: string): Pointer[] {
  const pointers = sessionRoots(places).flatMap((root) => {
    const text = ignoringErrors(() => readEdge(sessionFile(root, key, "chains"), "end", 8192)) ??
      "";
    return text.split("\n").flatMap((line) => line && parsePointer(line, root) || []);
  });
  const latestFirst = pointers.reverse().sort((a, b) => b.since - a.since);
  return [...new Map(latestFirst.map((pointer) => [pointer.chain, pointer])).values()];
}

export function pruneSessions(places: Places, now: Date, keptKey: string): void {
  const ageOf = (path: string): number | undefined =>
    ignoringErrors(() => now.getTime() - (Deno.statSync(path).mtime ?? now).getTime());
  for (const root of sessionRoots(places)) {
    const folder = join(root, "sessions");
    const names = ignoringErrors(() => namesIn(folder)) ?? [];
    for (const [key, group] of Map.groupBy(names, (name) => name.slice(0, 16))) {
      const files = group.map((name) => join(folder, name));
      const isOlderThan = (ms: number): boolean => files.every((file) => (ageOf(file) ?? 0) > ms);
      if (key === keptKey || !isOlderThan(KEPT_WITHOUT_MS)) continue;
      const text = ignoringErrors(() => readSmallText(sessionFile(root, key, "current"), 65536));
      const pointer = parsePointer(text ?? "", root);
      const chainAge = pointer && ageOf(pointer.path);
      const isOver = chainAge === undefined ||
        (chainAge > KEPT_WITH_CHAIN_MS && isOlderThan(KEPT_WITH_CHAIN_MS));
      if (isOver) files.forEach((file) => ignoringErrors(() => removeFile(file)));
    }
  }
}
