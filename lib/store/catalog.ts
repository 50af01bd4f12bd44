/** The chains on disk: listing them, finding one by id, and making a new one. */
import { isA, ThinkError } from "../base/error.ts";
import type { Tip } from "../chain/chain.ts";
import { CHAIN_ID_LENGTH, chainIdFrom, isChainId } from "../log/chain_id.ts";
import type { Event, Header } from "../log/event.ts";
import { join } from "../platform/path.ts";
import { ifPossible, makeFolder, namesIn, replaceFile } from "./files.ts";
import { readFailure, writeFailure } from "./io_error.ts";
import { type Places, requireStore } from "./places.ts";
import { peekLog } from "./reader.ts";
import { encodeLog } from "./writer.ts";

export interface Listed extends Tip {
  path: string;
}

/** This project's folders of chains, and then, with `all`, every other project's. */
function chainFolders(places: Places, all: boolean): string[] {
  const own = places.stores.map(({ chains }) => chains);
  const root = places.stateFolder;
  if (!all || root === undefined) return own;
  const projects = (ifPossible(() => namesIn(root)) ?? []).filter((name) =>
    /^[0-9a-f]{16}$/.test(name)
  );
  return [...new Set([...own, ...projects.map((name) => join(root, name))])];
}

export function chainPaths(places: Places, all: boolean): string[] {
  return chainFolders(places, all).flatMap((folder, index) => {
    try {
      return namesIn(folder).filter((name) =>
        name.endsWith(".jsonl") && isChainId(name.slice(0, -6))
      )
        .map((name) => join(folder, name));
    } catch (error) {
      if (index === 0) throw readFailure(error, folder);
      return [];
    }
  });
}

export function findInStore(places: Places, id: string): string | undefined {
  if (!isChainId(id)) return undefined;
  const look = (all: boolean): string | undefined =>
    chainFolders(places, all).map((folder) => join(folder, `${id}.jsonl`))
      .find((path) => ifPossible(() => Deno.lstatSync(path)));
  return look(false) ?? look(true);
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

export function lastWrittenFirst(a: Tip, b: Tip): number {
  return a.updatedAt === b.updatedAt ? 0 : a.updatedAt < b.updatedAt ? 1 : -1;
}

export async function listChains(
  paths: readonly string[],
  notice: (text: string) => void,
): Promise<Listed[]> {
  const listed: Listed[] = [];
  const peek = async (path: string): Promise<Listed> => {
    const { header, lastStep, updatedAt, head } = await peekLog(path);
    return { header, lastStep, updatedAt, head, path };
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

/** Writes a whole new chain into the project's store, and returns its path. */
export function createInStore(places: Places, header: Header, events: readonly Event[]): string {
  const folder = requireStore(places).chains;
  const path = join(folder, `${header.chain}.jsonl`);
  try {
    const content = encodeLog(path, header, events);
    makeFolder(folder);
    replaceFile(path, content);
  } catch (error) {
    throw writeFailure(error, folder);
  }
  return path;
}
