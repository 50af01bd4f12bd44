/** The store as one command sees it, and the rules for which chain the command means. */
import { isA, ThinkError, usageError } from "../base/error.ts";
import { joinWarnings, type Warning } from "../base/remedy.ts";
import { quote } from "../base/text/wording.ts";
import type { Context } from "../platform/context.ts";
import { chainPaths, findInStore, listChains, type Listed } from "./catalog.ts";
import { ifPossible } from "./files.ts";
import {
  findPlaces,
  fromWorkingFolder,
  isInStore,
  noWorkingFolder,
  type Places,
} from "./places.ts";
import { type LogMemory, peekLog } from "./reader.ts";
import {
  type ChainAddress,
  findSession,
  readPointer,
  type Session,
  sessionChains,
} from "./sessions.ts";

const FILE_VARIABLES = ["THINK_FILE", "FRACTAL_STORAGE_FILE"];

/** The `--chain` and `--file` flags. */
export interface Selection {
  chain?: string;
  file?: string;
}

export interface Target {
  path: string;
  /** What chose it: a flag, a variable, `current` or `latest`. */
  via: string;
}

export class Workspace {
  #places: Places | undefined;

  constructor(readonly context: Context, readonly memory?: LogMemory) {}

  /** Looked for on first use: a command with `--file` may never need them. */
  get places(): Places {
    return this.#places ??= findPlaces(this.context);
  }

  get session(): Session {
    return findSession(this.context, this.places);
  }

  now(): string {
    return this.context.now().toISOString();
  }

  warningOf(warnings: readonly Warning[]): string | undefined {
    return joinWarnings(warnings, this.context.wording);
  }

  /** Whether the chain is still where its pointer says: `new --file` may have put another there. */
  async holds({ chain, path }: ChainAddress): Promise<boolean> {
    if (isInStore(this.places, path)) return ifPossible(() => Deno.statSync(path)) !== undefined;
    const tip = await peekLog(path).catch((error) => {
      if (!isA("absent", error) && !isA("foreign", error)) throw error;
    });
    return tip?.header.chain === chain;
  }

  async findChain(givenId: string): Promise<string> {
    const id = givenId.trim().toLowerCase();
    const stored = findInStore(this.places, id);
    if (stored) return stored;
    const known = sessionChains(this.places, this.session).find(({ chain }) => chain === id);
    if (known && await this.holds(known)) return known.path;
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
    const pointer = readPointer(this.places, this.session);
    if (pointer === undefined) return { lack: "there is no current chain" };
    if (pointer === "damaged") return { lack: "the pointer to the current chain is damaged" };
    if (await this.holds(pointer)) return { path: pointer.path, via: "current" };
    return { lack: `the current chain, ${pointer.chain}, was removed or moved` };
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
    throw new ThinkError(
      target.lack,
      { do: "startOrContinue" },
    );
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

  /** This project's chains, last written first. */
  projectChains(): Promise<Listed[]> {
    return listChains(chainPaths(this.places, false), this.context.notice);
  }

  /** The logs that `list` and `search` cover: the store's, and the chosen one if it is a file. */
  async paths(all: boolean): Promise<string[]> {
    if (!all && this.places.project === undefined) throw noWorkingFolder();
    const paths = chainPaths(this.places, all);
    const chosen = await this.chosen({});
    return chosen && !isInStore(this.places, chosen.path) ? [...paths, chosen.path] : paths;
  }

  noChains(): ThinkError {
    if (this.places.project === undefined) return noWorkingFolder();
    return new ThinkError(
      "this project has no chain yet",
      { do: "startChain" },
      "absent",
    );
  }
}
