/** Which session a caller is, and which chain is current for it. */
import { digest } from "../base/hash.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { isChainId } from "../log/chain_id.ts";
import type { Context } from "../platform/context.ts";
import { resolve } from "../platform/path.ts";
import { readSmallText } from "./files.ts";
import { readFailure } from "./io_error.ts";
import type { Places } from "./places.ts";
import { sessionFile, sessionRoots, sessionState } from "./session_state.ts";

export interface Session {
  /** The variable that gave the id. Without one, all callers in a checkout are one session. */
  variable: string | undefined;
  /** A digest, so that no id can name a path. */
  key: string;
  /** For a subagent, the key of the session that it works for. */
  parent?: string;
}

export interface ChainAddress {
  chain: string;
  path: string;
}

export interface Pointer extends ChainAddress {
  /** When it was set, in ms. The state folder and `.think/` may each hold one; the later wins. */
  since: number;
  /** Set if an MCP call started the chain, and not a command. */
  byServer?: true;
}

export function sessionKey(id: string): string {
  return digest(`session ${id}`);
}

export function projectSessionKey(folder: string | undefined): string {
  return digest(`project ${folder}`);
}

export function findSession(context: Context, places: Places): Session {
  const session = hostSession(context, places);
  if (context.subagent === undefined) return session;
  return {
    variable: session.variable ?? "--agent",
    key: sessionKey(`${session.key} ${context.subagent}`),
    parent: session.key,
  };
}

/** A server keeps the id that it started with, though the host has since cleared that session. */
function latestKey(places: Places, key: string, hops = 100): string {
  const successor = sessionState(places, key).get("successor");
  return successor && hops > 0 ? latestKey(places, successor, hops - 1) : key;
}

function hostSession(context: Context, places: Places): Session {
  const chosen = context.env("THINK_SESSION")?.trim();
  if (chosen) return { variable: "THINK_SESSION", key: sessionKey(chosen) };
  const sessions = context.sessionIds().map(({ variable, id }) => ({
    variable,
    key: context.outlivesSessions ? latestKey(places, sessionKey(id)) : sessionKey(id),
  }));
  const startOf = ({ key }: Session): number => sessionState(places, key).get("startedAt");
  // A host that was started inside another has both ids, and is the one that started last.
  return sessions.sort((a, b) => startOf(b) - startOf(a))[0] ??
    { variable: undefined, key: projectSessionKey(places.checkout) };
}

export function parsePointer(text: string, root: string): Pointer | undefined {
  const value = parseJson(text);
  if (!isRecord(value) || !isChainId(value.chain) || typeof value.path !== "string") {
    return undefined;
  }
  const since = Number.isSafeInteger(value.since) ? Number(value.since) : 0;
  return {
    chain: value.chain,
    path: resolve(root, value.path),
    since,
    byServer: value.byServer === true || undefined,
  };
}

export function readPointer(places: Places, key: string): Pointer | "damaged" | undefined {
  let latest: Pointer | undefined;
  const roots = sessionRoots(places);
  for (const root of roots) {
    const path = sessionFile(root, key, "current");
    let text: string | undefined;
    try {
      text = readSmallText(path, 65536);
    } catch (error) {
      // A sandbox may hide the state folder from a project that has a store of its own.
      if (root === roots[0]) throw readFailure(error, path);
    }
    if (text === undefined) continue;
    const pointer = parsePointer(text, root);
    if (!pointer) return latest ?? "damaged";
    if (!latest || pointer.since > latest.since) latest = pointer;
  }
  return latest;
}
