/**
 * What is kept on a session besides its chains. Any of it can be lost at little cost. Each field is
 * a file of its own, so that hooks which run in parallel need no lock to write different ones.
 */
import { isRecord, parseJson } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { join } from "../platform/path.ts";
import { ignoringErrors, readSmallText, removeFile, replaceLightly } from "./files.ts";
import type { Places } from "./places.ts";

/** A table of numbers by name, such as times or counts. */
type Numbers = Record<string, number>;

/** Each field, with the value that it has until it is set. A stored value must have that type. */
const DEFAULTS = {
  /** When the host last started the session, in ms. */
  startedAt: 0,
  /** The path of the session's transcript. */
  transcript: "",
  /** The transcript's size when the hook last looked for a compaction in it. */
  transcriptBytesSeen: 0,
  /** Where in the transcript the present context window starts. */
  windowStartOffset: 0,
  /** Whether the agent has been reminded to record, in the present window. */
  wasReminded: false,
  /** Whether `add` may start a chain by itself, as the reminder promises. */
  mayStartChain: false,
  /** A digest of the chain as it stood at the session's last brief. */
  briefedChainState: "",
  /** A digest of the rules that the session was last told. */
  toldRules: "",
  /** The addresses of the notes that were offered in the present window. */
  offeredNotes: [] as string[],
  /** For each chain and writer, how far it has been told of what others did. */
  noticesSeen: {} as Numbers,
  /** The idle chain whose brief the session was last shown, and when. */
  idleChainShown: { chain: "", at: "" },
  /** The chain of another repository that the session knows it is on, and from which project. */
  foreignChainVisit: "",
  /** The last event that the hook answered, so that a second registration of it stays silent. */
  lastAnswered: { event: "", at: 0, wasPlugin: false },
  /** When each of the session's agents that is now being compacted began to be, by its key. */
  compactingSince: {} as Numbers,
  /** The lasting notes of the summary that the host has just written. The next start removes them. */
  newestNotes: { section: "", at: 0 },
  /** The key of the session that replaced this one when the user cleared it. */
  successor: "",
  /** Kept for a host's process rather than a session: the key of the session that it is on. */
  processSession: "",
};

type Fields = typeof DEFAULTS;

export interface SessionState {
  get<Name extends keyof Fields>(name: Name): Fields[Name];
  set<Name extends keyof Fields>(name: Name, value: Fields[Name]): void;
  clear(name: keyof Fields): void;
}

/** The folders whose `sessions/` may hold a session's files. New ones go to the first. */
export function sessionRoots(places: Places): string[] {
  const roots = places.stores.map(({ root }) => root);
  return roots.length === 0 && places.stateFolder ? [places.stateFolder] : roots;
}

export function sessionFile(
  root: string,
  key: string,
  name: keyof Fields | "current" | "chains",
): string {
  return join(root, "sessions", `${key}.${name}`);
}

function hasTypeOf<T>(example: T, value: unknown): value is T {
  if (Array.isArray(example)) return Array.isArray(value);
  return isRecord(example) ? isRecord(value) : typeof value === typeof example;
}

export function sessionState(places: Places, key: string): SessionState {
  const filesOf = (name: keyof Fields): string[] =>
    sessionRoots(places).map((root) => sessionFile(root, key, name));
  return {
    get<Name extends keyof Fields>(name: Name): Fields[Name] {
      for (const file of filesOf(name)) {
        const value = parseJson(ignoringErrors(() => readSmallText(file, MIB)) ?? "");
        if (hasTypeOf(DEFAULTS[name], value)) return value;
      }
      return DEFAULTS[name];
    },
    set(name, value): void {
      const [file] = filesOf(name);
      if (file) ignoringErrors(() => replaceLightly(file, JSON.stringify(value)));
    },
    clear(name): void {
      for (const file of filesOf(name)) ignoringErrors(() => removeFile(file));
    },
  };
}
