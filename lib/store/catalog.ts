/** The chains on disk: listing them, finding one by id, and making a new one. */
import { isA, ThinkError } from "../base/error.ts";
import type { ChainHead } from "../chain/chain.ts";
import { CHAIN_ID_LENGTH, chainIdFrom, isChainId } from "../log/chain_id.ts";
import { join, sep } from "../platform/path.ts";
import { lostStores } from "./backup.ts";
import { exists, ignoringErrors, namesIn } from "./files.ts";
import { readFailure } from "./io_error.ts";
import { peekLog } from "./peek.ts";
import type { Places } from "./places.ts";
import { projectFolders } from "./project.ts";

export interface Listed extends ChainHead {
  path: string;
}

/** This project's folders of chains, and then, with `all`, every other project's. */
function chainFolders(places: Places, all: boolean): string[] {
  const own = projectFolders(places);
  const root = places.stateFolder;
  if (!all || root === undefined) return own;
  const projects = (ignoringErrors(() => namesIn(root)) ?? []).filter((name) =>
    /^[0-9a-f]{16}$/.test(name)
  );
  const lost = lostStores(places).map(({ backup }) => backup);
  return [...new Set([...own, ...projects.map((name) => join(root, name)), ...lost])];
}

export function chainPaths(places: Places, all: boolean): string[] {
  return chainFolders(places, all).flatMap((folder, index) => {
    try {
      return namesIn(folder).filter((name) =>
        name.endsWith(".jsonl") && isChainId(name.slice(0, -6))
      )
        .map((name) => folder + sep + name);
    } catch (error) {
      if (index === 0) throw readFailure(error, folder);
      return [];
    }
  });
}

function findAmong(folders: readonly string[], id: string): string | undefined {
  return isChainId(id)
    ? folders.map((folder) => join(folder, `${id}.jsonl`)).find(exists)
    : undefined;
}

export function findInProject(places: Places, id: string): string | undefined {
  return findAmong(chainFolders(places, false), id);
}

export function findInStore(places: Places, id: string): string | undefined {
  return findInProject(places, id) ?? findAmong(chainFolders(places, true), id);
}

/** Reads each log in turn. One that cannot be read costs a notice, not the whole listing. */
export async function* readEach<T>(
  paths: readonly string[],
  read: (path: string) => Promise<T>,
  notice: (text: string) => void,
): AsyncGenerator<T> {
  for (const path of paths) {
    try {
      yield await read(path);
    } catch (error) {
      if (!(error instanceof ThinkError)) throw error;
      if (!isA("absent", error)) notice(`skipped a chain: ${error.message}`);
    }
  }
}

export function lastWrittenFirst(a: ChainHead, b: ChainHead): number {
  return a.updatedAt === b.updatedAt ? 0 : a.updatedAt < b.updatedAt ? 1 : -1;
}

export async function listChains(
  paths: readonly string[],
  notice: (text: string) => void,
): Promise<Listed[]> {
  const listed: Listed[] = [];
  const peek = async (path: string): Promise<Listed> => {
    const { header, lastStep, updatedAt, head, unusedNumbers } = await peekLog(path);
    return { header, lastStep, updatedAt, head, unusedNumbers, path };
  };
  for await (const entry of readEach(paths, peek, notice)) listed.push(entry);
  return listed.sort(lastWrittenFirst);
}

/** An id that no project in the store has. */
export function freshChainId(places: Places): string {
  for (;;) {
    const id = chainIdFrom(crypto.getRandomValues(new Uint8Array(CHAIN_ID_LENGTH)));
    if (findInStore(places, id) === undefined) return id;
  }
}
