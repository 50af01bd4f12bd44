/** Which chain is current for a session, and which others it has had. */
import { digest } from "../base/hash.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { isChainId } from "../log/chain_id.ts";
import type { Context } from "../platform/context.ts";
import { dirname, join, pathWithin, resolve } from "../platform/path.ts";
import {
  ifPossible,
  makeFolder,
  PRIVATE_FILE,
  readRange,
  readSmallText,
  replaceFile,
} from "./files.ts";
import { readFailure, writeFailure } from "./io_error.ts";
import { type Places, requireStore } from "./places.ts";

const SESSION_VARIABLES = ["THINK_SESSION", "CODEX_THREAD_ID", "CLAUDE_CODE_SESSION_ID"];

export interface Session {
  /** The variable that gave the id. Without one, all callers in a project are one session. */
  variable: string | undefined;
  /** A digest, so that no id can name a path. */
  key: string;
}

export interface ChainAddress {
  chain: string;
  path: string;
}

interface Pointer extends ChainAddress {
  /** When it was set, in ms. The state folder and `.think/` may each hold one; the later wins. */
  since: number;
}

export function findSession(context: Context, places: Places): Session {
  const variable = SESSION_VARIABLES.find((name) => context.env(name)?.trim());
  const identity = variable
    ? `session ${context.env(variable)?.trim()}`
    : `project ${places.project}`;
  return { variable, key: digest(identity) };
}

function rootsOf(places: Places): string[] {
  const roots = places.stores.map(({ root }) => root);
  return roots.length === 0 && places.stateFolder ? [places.stateFolder] : roots;
}

function sessionFile(root: string, session: Session, kind: "current" | "chains"): string {
  return join(root, "sessions", `${session.key}.${kind}`);
}

function parsePointer(text: string, root: string): Pointer | undefined {
  const value = parseJson(text);
  if (!isRecord(value) || !isChainId(value.chain) || typeof value.path !== "string") {
    return undefined;
  }
  const since = Number.isSafeInteger(value.since) ? Number(value.since) : 0;
  return { chain: value.chain, path: resolve(root, value.path), since };
}

export function readPointer(places: Places, session: Session): Pointer | "damaged" | undefined {
  let latest: Pointer | undefined;
  for (const root of rootsOf(places)) {
    const path = sessionFile(root, session, "current");
    let text: string | undefined;
    try {
      text = readSmallText(path, 65536);
    } catch (error) {
      // A sandbox may hide the state folder from a project that has a store of its own.
      if (root === rootsOf(places)[0]) throw readFailure(error, path);
    }
    if (text === undefined) continue;
    const pointer = parsePointer(text, root);
    if (!pointer) return latest ?? "damaged";
    if (!latest || pointer.since > latest.since) latest = pointer;
  }
  return latest;
}

/** Notes that the session has had this chain, and makes it the current one if asked to. */
export function enrol(
  context: Context,
  places: Places,
  address: ChainAddress,
  { current }: { current: boolean },
): void {
  const session = findSession(context, places);
  const { root } = requireStore(places);
  const previous = ifPossible(() => readPointer(places, session));
  // Later than the last one even if the clock was set back.
  const since = Math.max(
    context.now().getTime(),
    typeof previous === "object" ? previous.since + 1 : 0,
  );
  const path = pathWithin(root, address.path) ?? address.path;
  const line = JSON.stringify({ chain: address.chain, path, since }) + "\n";
  const pointerFile = sessionFile(root, session, "current");
  try {
    makeFolder(dirname(pointerFile));
    // Appended, so that subagents starting chains at once cannot undo each other.
    Deno.writeTextFileSync(sessionFile(root, session, "chains"), line, {
      append: true,
      mode: PRIVATE_FILE,
    });
    if (current) replaceFile(pointerFile, line);
  } catch (error) {
    throw writeFailure(error, dirname(pointerFile));
  }
  // Outside a project with its own store, the session would else find its previous chain current.
  const outer = places.stateFolder && sessionFile(places.stateFolder, session, "current");
  if (current && session.variable && outer && outer !== pointerFile) {
    ifPossible(() =>
      Deno.statSync(outer) && replaceFile(outer, JSON.stringify({ ...address, since }))
    );
  }
}

function lastLinesOf(path: string): string[] {
  const info = Deno.statSync(path);
  if (!info.isFile) return [];
  const file = Deno.openSync(path);
  try {
    return new TextDecoder().decode(readRange(file, Math.max(0, info.size - 8192), info.size))
      .split("\n");
  } finally {
    file.close();
  }
}

/** The chains that the session started or used lately, latest first. Some may be gone. */
export function sessionChains(places: Places, session: Session): ChainAddress[] {
  const pointers = rootsOf(places).flatMap((root) => {
    const lines = ifPossible(() => lastLinesOf(sessionFile(root, session, "chains"))) ?? [];
    return lines.flatMap((line) => line && parsePointer(line, root) || []);
  });
  const latestFirst = pointers.reverse().sort((a, b) => b.since - a.since);
  return [...new Map(latestFirst.map((pointer) => [pointer.chain, pointer])).values()];
}
