/** The index of a project's chains, brought up to date by reading the logs that have changed. */
import { digest } from "../base/hash.ts";
import { type Standing, standingOf } from "../chain/standing.ts";
import { join } from "../platform/path.ts";
import { indexFolder } from "../store/cache.ts";
import { readEach } from "../store/catalog.ts";
import { ignoringErrors } from "../store/files.ts";
import { type LogState, readState } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import { VERSION } from "../version.ts";
import { type Indexed, readIndex, writeIndex } from "./index_file.ts";
import { type Note, notesOf } from "./notes.ts";
import type { ReadableSource } from "./search.ts";
import { segmentOf } from "./segment.ts";

/** Indexing this much afresh costs about what saving the index does. Opening a log counts as some. */
const WORTH_SAVING_BYTES = 40_000;
const OPENING_BYTES = 2000;

export interface OpenedChain {
  log: LogState;
  standing: Standing;
  notes: Note[];
}

export type ChainNote = Note & { opened: OpenedChain };

export interface IndexedChain extends ReadableSource<ChainNote> {
  path: string;
}

async function openChain({ context }: Workspace, path: string): Promise<OpenedChain | undefined> {
  for await (const log of readEach([path], readState, context.notice)) {
    const standing = standingOf(log.chain);
    return { log, standing, notes: notesOf(standing) };
  }
  return undefined;
}

function indexPath({ places }: Workspace, all: boolean): string | undefined {
  const root = all ? places.stateFolder : places.stores[0]?.root;
  return root && join(indexFolder(root), digest(`${VERSION} ${all ? "all" : places.project}`));
}

/** The latest chains come first. Once it `isLate`, it leaves out those that would have to be read. */
export async function indexChains(
  workspace: Workspace,
  all: boolean,
  isLate?: () => boolean,
  isWorthReading: (path: string) => boolean = () => true,
): Promise<IndexedChain[]> {
  const logs = (await workspace.paths(all)).flatMap((path) => {
    const info = ignoringErrors(() => Deno.statSync(path));
    return info ? { path, size: info.size, inode: info.ino, written: Number(info.mtime) } : [];
  }).sort((a, b) => b.written - a.written);
  const known = readIndex<string>(indexPath(workspace, all));
  const index = new Map<string, Indexed<string>>();
  let effort = 0;
  for (const { path, size, inode, written } of logs) {
    const stamp = `${size} ${inode} ${written}`;
    const old = known.get(path);
    if (old?.stamp === stamp) index.set(path, old);
    else if (!isLate?.() && isWorthReading(path)) {
      const opened = await openChain(workspace, path);
      if (opened) index.set(path, { stamp, segment: segmentOf(opened.notes) });
      effort += size + OPENING_BYTES;
    }
  }
  if (effort > WORTH_SAVING_BYTES) writeIndex(indexPath(workspace, all), index);
  return [...index].map(([path, { segment }]) => {
    let opening: Promise<OpenedChain | undefined> | undefined;
    async function read({ piece }: { piece: number }): Promise<ChainNote | undefined> {
      opening ??= openChain(workspace, path);
      const opened = await opening;
      const note = opened?.notes[piece];
      return opened && note && { ...note, opened };
    }
    return { path, owner: path, segment, read };
  });
}

export function addressOf({ opened, step, thought }: ChainNote): string {
  return `${opened.log.chain.header.chain}:${step?.step ?? thought?.id ?? "goal"}`;
}
