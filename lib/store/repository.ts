/** What a git repository's own files say of it. We start no program, and write nothing there. */
import { digest } from "../base/hash.ts";
import { MIB } from "../base/limits.ts";
import { basename, dirname, join, resolve } from "../platform/path.ts";
import { ifPossible, namesIn, readEdge, readSmallText, realTarget } from "./files.ts";

export interface Repository {
  /** The main checkout or, for a bare repository, its folder. */
  root: string;
  /** The folder that all its worktrees share. */
  gitFolder: string;
}

/** The path that one of git's one-line files names, which may be relative to `base`. */
function pathIn(file: string, base: string): string | undefined {
  const named = ifPossible(() => readSmallText(file, 16384))?.replace(/^gitdir:/, "").trim();
  return named ? resolve(base, named) : undefined;
}

export function repositoryOf(checkout: string): Repository | undefined {
  const entry = join(checkout, ".git");
  const info = ifPossible(() => Deno.statSync(entry));
  if (!info?.isFile) return info && { root: checkout, gitFolder: entry };
  const own = pathIn(entry, checkout);
  const shared = own && pathIn(join(own, "commondir"), own);
  const gitFolder = shared && ifPossible(() => Deno.realPathSync(shared));
  // A submodule shares nothing, and is a project of its own.
  if (!gitFolder) return own ? { root: checkout, gitFolder: own } : undefined;
  if (basename(gitFolder) === ".git") return { root: dirname(gitFolder), gitFolder };
  const config = ifPossible(() => readSmallText(join(gitFolder, "config"), MIB)) ?? "";
  const worktree = /^\s*worktree\s*=\s*(.+?)\s*$/m.exec(config)?.[1];
  return { root: worktree ? resolve(gitFolder, worktree) : gitFolder, gitFolder };
}

export function worktreesOf({ gitFolder }: Repository): string[] {
  const folder = join(gitFolder, "worktrees");
  return (ifPossible(() => namesIn(folder)) ?? []).flatMap((name) => {
    const entry = pathIn(join(folder, name, "gitdir"), join(folder, name));
    return entry ? [ifPossible(() => realTarget(dirname(entry))) ?? dirname(entry)] : [];
  });
}

/**
 * Digests that a move keeps and a clone does not: the git folder's inode, which survives a rename,
 * and its first reflog line with the time that it was made, which survive a move to another disk.
 */
export function marksOf({ gitFolder }: Repository): string[] {
  const folder = ifPossible(() => Deno.statSync(gitFolder));
  const made = ifPossible(() => Deno.statSync(join(gitFolder, "description")).mtime?.getTime());
  const firstMove = ifPossible(() => readEdge(join(gitFolder, "logs", "HEAD"), "start", 512))
    ?.split("\n", 1)[0];
  return [
    // An inode is used again after a deletion, so it says nothing without its birth time.
    ...folder?.birthtime?.getTime() ? [digest(`${folder.ino} ${folder.birthtime.getTime()}`)] : [],
    ...made && firstMove ? [digest(`${made} ${firstMove}`)] : [],
  ];
}
