/** The store as one command sees it, and the rules for which chain the command means. */
import { isA, ThinkError, usageError } from "../base/error.ts";
import { digest } from "../base/hash.ts";
import { joinWarnings, type Remedy, type Warning } from "../base/remedy.ts";
import { acceptName } from "../base/text/intake.ts";
import { quote } from "../base/text/wording.ts";
import { statusOf } from "../chain/chain.ts";
import { UNIDENTIFIED, type Writer } from "../log/authors.ts";
import type { Signature } from "../log/event.ts";
import type { Context } from "../platform/context.ts";
import { basename } from "../platform/path.ts";
import { backUpLocalStores } from "./backup.ts";
import type { Listed } from "./catalog.ts";
import { ignoringErrors } from "./files.ts";
import { peekLog } from "./peek.ts";
import {
  findPlaces,
  fromWorkingFolder,
  isInStore,
  noWorkingFolder,
  type Places,
  placesOf,
  stateFolder,
} from "./places.ts";
import { projectFolders } from "./project.ts";
import type { LogMemory } from "./reader.ts";
import { type SessionState, sessionState } from "./session_state.ts";
import {
  type ChainAddress,
  findSession,
  projectSessionKey,
  readPointer,
  type Session,
} from "./sessions.ts";

/** Hosts set these in an agent's shell even where they give no session id. */
const AGENT_VARIABLES = ["CLAUDECODE", "GEMINI_CLI", "COPILOT_CLI", "CURSOR_AGENT", "OPENCODE"];
const FILE_VARIABLES = ["THINK_FILE", "FRACTAL_STORAGE_FILE"];

/** The `--chain` and `--file` flags. */
export interface Selection {
  chain?: string;
  file?: string;
}

export interface Target {
  path: string;
  /** What chose it: a flag, a variable, `current`, `parent` or `latest`. */
  via: string;
}

export class Workspace {
  #places: Places | undefined;
  #session: Session | undefined;

  constructor(readonly context: Context, readonly memory?: LogMemory) {}

  /** Looked for on first use: a command with `--file` may never need them. */
  get places(): Places {
    return this.#places ??= findPlaces(this.context);
  }

  /** Whether the caller is a shell of one of the hosts that `setup` knows. */
  get isInHost(): boolean {
    const { env, sessionIds } = this.context;
    return AGENT_VARIABLES.some((name) => env(name) !== undefined) || sessionIds().length > 0;
  }

  /** Whether an agent is calling. Its calls may be approved beforehand, so they reach less far than a person's. */
  get isAgent(): boolean {
    return this.isInHost || this.context.outlivesSessions === true ||
      this.session.variable !== undefined;
  }

  /** What is kept on the caller's session. */
  get sessionState(): SessionState {
    return sessionState(this.places, this.session.key);
  }

  get session(): Session {
    return this.#session ??= findSession(this.context, this.places);
  }

  /** The same caller in another folder, which may be gone. */
  in(folder: string): Workspace {
    const other = new Workspace(this.context, this.memory);
    other.#places = placesOf(folder, stateFolder(this.context));
    return other;
  }

  /** After a command, in case it changed a chain in the project's own store. */
  backUp(): void {
    if (!this.#places) return;
    backUpLocalStores(this.#places, this.session.key);
  }

  /** Who this caller's writes are recorded as. */
  get writer(): Writer & { by: string } {
    const { variable, key } = this.session;
    const author = this.context.env("THINK_AUTHOR")?.trim();
    return {
      by: variable ? key : this.context.anonymously ?? UNIDENTIFIED,
      author: author ? acceptName(author, "name in THINK_AUTHOR", []) : undefined,
    };
  }

  /** For an event that this caller writes now. */
  sign(): Signature {
    return { at: this.now(), uid: digest(`${Math.random()} ${Math.random()}`), ...this.writer };
  }

  now(): string {
    return this.context.now().toISOString();
  }

  warningOf(warnings: readonly Warning[]): string | undefined {
    return joinWarnings(warnings, this.context.wording);
  }

  /** Whether the chain is still where its pointer says: `new --file` may have put another there. */
  async holds({ chain, path }: ChainAddress): Promise<boolean> {
    if (isInStore(this.places, path)) {
      return ignoringErrors(() => Deno.statSync(path)) !== undefined;
    }
    const chainHead = await peekLog(path).catch((error) => {
      if (!isA("absent", error) && !isA("foreign", error)) throw error;
    });
    return chainHead?.header.chain === chain;
  }

  async findChain(givenId: string): Promise<string> {
    const id = givenId.trim().toLowerCase();
    const stored = (await import("./catalog.ts")).findInStore(this.places, id);
    if (stored) return stored;
    const { sessionChains } = await import("./session_chains.ts");
    const inFile = sessionChains(this.places, this.session.key).find(({ chain }) => chain === id);
    if (inFile && await this.holds(inFile)) return inFile.path;
    throw new ThinkError(`there is no chain ${quote(givenId)}`, { do: "listChains" });
  }

  /** The chain that a flag or a variable names, if any does. */
  async pinned({ chain, file }: Selection): Promise<Target | undefined> {
    if (chain !== undefined && file !== undefined) {
      throw usageError("both an id and a file name a chain", { do: "nameOneChain" });
    }
    if (chain !== undefined) return { path: await this.findChain(chain), via: "--chain" };
    if (file !== undefined) return { path: fromWorkingFolder(this.context, file), via: "--file" };
    for (const via of FILE_VARIABLES) {
      const path = this.context.env(via);
      if (path) return { path: fromWorkingFolder(this.context, path), via };
    }
    return undefined;
  }

  /** The session's current chain, or in words why it has none. */
  async current(): Promise<Target | { path?: undefined; lack: string }> {
    const { places, session } = this;
    // Looking for the project's folders is what follows a repository that has moved.
    projectFolders(places);
    const own = readPointer(places, session.key);
    if (own === undefined && session.parent) {
      const inherited = await new Workspace({ ...this.context, subagent: undefined }).current();
      return inherited.path === undefined ? inherited : { ...inherited, via: "parent" };
    }
    if (typeof own === "object" && await this.holds(own)) return { path: own.path, via: "current" };
    const { findInStore } = await import("./catalog.ts");
    const pointer = own ??
      (session.variable ? undefined : readPointer(places, projectSessionKey(places.project)));
    if (pointer === undefined) return { lack: "there is no current chain" };
    if (pointer === "damaged") return { lack: "the pointer to the current chain is damaged" };
    const wasInStore = basename(pointer.path) === `${pointer.chain}.jsonl`;
    const path = await this.holds(pointer)
      ? pointer.path
      : wasInStore && findInStore(places, pointer.chain);
    return path
      ? { path, via: "current" }
      : { lack: `the current chain, ${pointer.chain}, was removed or moved` };
  }

  /** The chain that a command means without guessing, if there is one. */
  async chosen(selection: Selection): Promise<Target | undefined> {
    const target = await this.pinned(selection) ?? await this.current();
    return target.path === undefined ? undefined : target;
  }

  async forWriting(selection: Selection): Promise<Target> {
    const target = await this.pinned(selection) ?? await this.current();
    if (target.path !== undefined) return target;
    if (this.places.project === undefined) throw noWorkingFolder();
    const [latest] = await this.projectChains().catch(() => []);
    const open = latest && statusOf(latest) === "open" ? latest.header : undefined;
    throw new ThinkError(
      target.lack,
      this.#remedyForNoChain({ do: "startOrContinue", latest: open }),
    );
  }

  #remedyForNoChain(usual: Remedy): Remedy {
    return this.places.unadopted ? { do: "adoptLocalStore" } : usual;
  }

  /** With no current chain, a read takes the project's last-written one and says so. */
  async forReading(selection: Selection): Promise<Target> {
    const chosen = await this.chosen(selection);
    if (chosen) return chosen;
    const [latest] = await this.projectChains();
    if (!latest) throw this.noChains();
    this.context.notice(
      `no current chain, so this is the project's last-written, ${latest.header.chain}`,
    );
    return { path: latest.path, via: "latest" };
  }

  async #storedChains(): Promise<Listed[]> {
    const { chainPaths, listChains } = await import("./catalog.ts");
    return listChains(chainPaths(this.places, false), this.context.notice);
  }

  /** The chains of this project's tasks, last written first. */
  async projectChains(): Promise<Listed[]> {
    return (await this.#storedChains()).filter(({ header }) => !header.learned);
  }

  /** The chain of what was learned from past sessions. */
  async learnedChain(): Promise<Listed | undefined> {
    return (await this.#storedChains()).find(({ header }) => header.learned);
  }

  /** The logs that `list` and `search` cover: the store's, and the chosen one if it is a file. */
  async paths(all: boolean): Promise<string[]> {
    if (!all && this.places.project === undefined) throw noWorkingFolder();
    const paths = (await import("./catalog.ts")).chainPaths(this.places, all);
    const chosen = await this.chosen({});
    const isApart = chosen && !isInStore(this.places, chosen.path) && !paths.includes(chosen.path);
    return isApart ? [...paths, chosen.path] : paths;
  }

  noChains(): ThinkError {
    if (this.places.project === undefined) return noWorkingFolder();
    const { unadopted } = this.places;
    return new ThinkError(
      unadopted
        ? `${unadopted} was moved, is a link or came with a clone, so its chains are not used`
        : "this project has no chain yet",
      this.#remedyForNoChain({ do: "startChain" }),
      "absent",
    );
  }
}
