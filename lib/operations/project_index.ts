/** A project's chains as recall sees them: an up-to-date segment of each, and the notes behind them on demand. */
import { type Standing, standingOf } from "../chain/standing.ts";
import type { ChainView } from "../chain/view.ts";
import { type Candidate, type Segment, segmentOf } from "../recall/index.ts";
import { type Note, notesOf } from "../recall/notes.ts";
import { readEach } from "../store/catalog.ts";
import { ignoringErrors } from "../store/files.ts";
import { type Indexed, indexPath, readIndex, writeIndex } from "../store/index_file.ts";
import { type LogState, readState } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import { viewOf } from "./read_chain.ts";

/** Indexing this much afresh costs about what saving the index does. Opening a log counts as some. */
const WORTH_SAVING_BYTES = 40_000;
const OPENING_BYTES = 2000;

export interface OpenedChain {
  log: LogState;
  standing: Standing;
  notes: Note[];
}

export class ProjectIndex {
  readonly paths: string[] = [];
  readonly segments: Segment[] = [];
  readonly #opened = new Map<string, OpenedChain | undefined>();

  private constructor(readonly workspace: Workspace) {}

  /** The latest chains come first. If it `isLate`, it has only those that it got to. */
  static async open(
    workspace: Workspace,
    all: boolean,
    isLate?: () => boolean,
  ): Promise<ProjectIndex> {
    const projectIndex = new ProjectIndex(workspace);
    const logs = (await workspace.paths(all)).flatMap((path) => {
      const { size, ino, mtime } = ignoringErrors(() => Deno.statSync(path)) ?? {};
      return size === undefined
        ? []
        : { path, size, written: Number(mtime), stamp: `${size} ${ino} ${Number(mtime)}` };
    }).sort((a, b) => b.written - a.written);
    const file = indexPath(workspace.places, all);
    const known = readIndex(file);
    const index = new Map<string, Indexed>();
    let effort = 0;
    for (const { path, size, stamp } of logs) {
      let indexed = known.get(path);
      if (indexed?.stamp !== stamp) {
        const opened = isLate?.() ? undefined : await projectIndex.#read(path);
        if (!opened) continue;
        indexed = { stamp, segment: segmentOf(opened.notes) };
        effort += size + OPENING_BYTES;
      }
      index.set(path, indexed);
      projectIndex.paths.push(path);
      projectIndex.segments.push(indexed.segment);
    }
    if (effort > WORTH_SAVING_BYTES) writeIndex(file, index);
    return projectIndex;
  }

  async #read(path: string): Promise<OpenedChain | undefined> {
    for await (const log of readEach([path], readState, this.workspace.context.notice)) {
      const standing = standingOf(log.chain);
      return { log, standing, notes: notesOf(standing) };
    }
    return undefined;
  }

  /** The candidate's note and its chain, unless that has gone since it was indexed. */
  async noteAt(
    { chain, place }: Pick<Candidate, "chain" | "place">,
  ): Promise<{ opened: OpenedChain; note: Note } | undefined> {
    const path = this.paths[chain] ?? "";
    if (!this.#opened.has(path)) this.#opened.set(path, await this.#read(path));
    const opened = this.#opened.get(path);
    const note = opened?.notes[place];
    return opened && note && { opened, note };
  }

  /** The latest first. */
  async everyNote(): Promise<Pick<Candidate, "chain" | "place">[]> {
    const all: { chain: number; place: number; at: string }[] = [];
    for (const chain of this.paths.keys()) {
      (await this.noteAt({ chain, place: 0 }))?.opened.notes.forEach(({ at }, place) =>
        all.push({ chain, place, at })
      );
    }
    return all.sort((a, b) => a.at < b.at ? 1 : -1);
  }

  /** With only this step's evidence checked, since a chain may cite many files. */
  viewFor({ log, standing }: OpenedChain, { step }: Note): ChainView {
    return viewOf(this.workspace, log, { standing, onlyEvidenceOf: step?.step ?? 0 });
  }
}

export function addressOfNote({ log }: OpenedChain, { step, thought }: Note): string {
  return `${log.chain.header.chain}:${step?.step ?? thought?.id ?? "goal"}`;
}
