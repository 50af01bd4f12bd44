/** Whether a session is a project's, going by the folder that it ran in and by when its file was made. */

import { digest } from "../base/hash.ts";
import { isAbsolute, pathWithin } from "../platform/path.ts";
import { exists } from "../store/files.ts";
import { type Places, placesOf } from "../store/places.ts";
import { foldersOf, foldersOfOthers } from "../store/project_folders.ts";
import { creationTime, originOf } from "../store/repository.ts";
import type { SessionFile } from "./catalog.ts";

/** What a folder is to the project. */
interface FolderFacts {
  /** The project's sessions there are those that were made in this span of time, in ms. */
  span?: { from: number; until: number };
  /** It is in no repository, and holds the project. */
  isAbove: boolean;
  isGone: boolean;
}

function isAtOrWithin(folder: string, path: string): boolean {
  return folder === path || pathWithin(folder, path) !== undefined;
}

export class Membership {
  /** The project's folders, present and past. */
  readonly folders: string[];
  readonly #othersFolders: string[];
  readonly #origin: string | undefined;
  readonly #facts = new Map<string, FolderFacts>();

  constructor(readonly places: Places) {
    this.folders = foldersOf(places);
    this.#othersFolders = [...foldersOfOthers(places)];
    const url = places.repository && originOf(places.repository);
    this.#origin = url && digest(url);
  }

  #span(folder: string, there: Places): FolderFacts["span"] {
    const takenAt = there.repository && creationTime(there.repository);
    if (there.project === this.places.project) {
      const wasAnothers = this.#othersFolders.includes(there.checkout ?? "");
      return { from: wasAnothers ? takenAt ?? 0 : 0, until: Infinity };
    }
    const former = this.folders.find((own) => isAtOrWithin(own, folder));
    if (former === undefined) return undefined;
    // A repository inside a folder of ours, such as a submodule, is a project of its own.
    if (there.repository && pathWithin(former, there.checkout ?? "")) return undefined;
    return { from: 0, until: there.checkout === former ? takenAt ?? Infinity : Infinity };
  }

  #factsOf(folder: string): FolderFacts {
    let facts = this.#facts.get(folder);
    if (facts) return facts;
    const there = isAbsolute(folder) ? placesOf(folder, undefined) : undefined;
    const holdsProject = there !== undefined && this.folders.some((own) => pathWithin(folder, own));
    facts = {
      span: there && this.#span(folder, there),
      isAbove: holdsProject && !there.repository,
      isGone: !exists(folder),
    };
    this.#facts.set(folder, facts);
    return facts;
  }

  isAbove(folder: string): boolean {
    return this.#factsOf(folder).isAbove;
  }

  #ranHere(folder: string, createdAt: number): boolean {
    const { span } = this.#factsOf(folder);
    return span !== undefined && createdAt >= span.from && createdAt < span.until;
  }

  has({ folder, createdAt, origin, visited }: SessionFile): boolean {
    if (this.#ranHere(folder, createdAt)) return true;
    // A worktree may have been removed before think ever saw it.
    if (this.#factsOf(folder).isGone) return origin !== undefined && origin === this.#origin;
    if (!this.isAbove(folder)) return false;
    // One that also went elsewhere would bring another project's words with it.
    const entered = visited?.folders.filter((other) => !this.isAbove(other)) ?? [];
    return entered.length > 0 && entered.every((other) => this.#ranHere(other, createdAt));
  }
}
