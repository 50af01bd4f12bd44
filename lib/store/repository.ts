/** What a git repository's own files say of it. We start no program, and write nothing there. */
import { digest } from "../base/hash.ts";
import { MIB } from "../base/limits.ts";
import { basename, dirname, join, pathWithin, resolve } from "../platform/path.ts";
import { exists, ignoringErrors, namesIn, readEdge, readSmallText, realTarget } from "./files.ts";

export interface Repository {
  /** The main checkout or, where git does not know of one, the git folder. */
  root: string;
  /** The folder that all its worktrees share. */
  gitFolder: string;
}

/** The path that one of git's one-line files names, which may be relative to `base`. */
function pathIn(file: string, base: string): string | undefined {
  const named = ignoringErrors(() => readSmallText(file, 16384))?.replace(/^gitdir:/, "").trim();
  return named ? resolve(base, named) : undefined;
}

/** A value from git's config file, which may be quoted, escaped and followed by a comment. */
function configValue(gitFolder: string, section: string, key: string): string | undefined {
  const config = ignoringErrors(() => readSmallText(join(gitFolder, "config"), MIB)) ?? "";
  const lines = config.split(/^(?=\s*\[)/m).filter((part) =>
    part.trimStart().toLowerCase().startsWith(`[${section}]`)
  ).join("");
  const raw = [
    ...lines.matchAll(
      new RegExp(`^\\s*${key}\\s*=\\s*((?:"(?:[^"\\\\\\n]|\\\\.)*"|\\\\.|[^#;"\\\\\\n])*)`, "gim"),
    ),
  ].at(-1)?.[1];
  return raw?.trim().replace(
    /"|\\(.)/g,
    (_whole, escaped = "") => escaped === "t" ? "\t" : escaped,
  );
}

function real(path: string | undefined): string | undefined {
  return path && ignoringErrors(() => Deno.realPathSync(path));
}

function gitFolderNamedIn(checkout: string): string | undefined {
  const own = pathIn(join(checkout, ".git"), checkout);
  return real(own && pathIn(join(own, "commondir"), own)) ?? real(own) ?? own;
}

/** Each worktree clones a submodule afresh, but it is still the one project. */
function submoduleInWorktree(checkout: string, gitFolder: string): Repository | undefined {
  const [, outer, inner = ""] =
    /^(.*)[/\\]worktrees[/\\][^/\\]+([/\\]modules[/\\].*)$/.exec(gitFolder) ?? [];
  if (outer === undefined) return undefined;
  let above = dirname(checkout);
  while (!exists(join(above, ".git")) && dirname(above) !== above) above = dirname(above);
  const root = repositoryOf(above)?.root;
  return root === undefined ? undefined : {
    root: join(root, pathWithin(above, checkout) ?? ""),
    gitFolder: real(outer + inner) ?? gitFolder,
  };
}

export function repositoryOf(checkout: string): Repository | undefined {
  const entry = join(checkout, ".git");
  const info = ignoringErrors(() => Deno.statSync(entry));
  if (!info?.isFile) return info && { root: checkout, gitFolder: entry };
  const gitFolder = gitFolderNamedIn(checkout);
  // A worktree whose repository has moved leads nowhere.
  if (!gitFolder || !exists(gitFolder)) {
    return gitFolder ? { root: checkout, gitFolder } : undefined;
  }
  const submodule = submoduleInWorktree(checkout, gitFolder);
  if (submodule) return submodule;
  const worktree = configValue(gitFolder, "core", "worktree");
  if (worktree) {
    return { root: real(resolve(gitFolder, worktree)) ?? resolve(gitFolder, worktree), gitFolder };
  }
  // As with a `.bare` folder beside a `.git` file. Otherwise git does not record the main checkout.
  const isInRoot = basename(gitFolder) === ".git" ||
    gitFolderNamedIn(dirname(gitFolder)) === gitFolder;
  return { root: isInRoot ? dirname(gitFolder) : gitFolder, gitFolder };
}

export function worktreesOf({ gitFolder }: Repository): string[] {
  const folder = join(gitFolder, "worktrees");
  return (ignoringErrors(() => namesIn(folder)) ?? []).flatMap((name) => {
    const entry = pathIn(join(folder, name, "gitdir"), join(folder, name));
    return entry ? [ignoringErrors(() => realTarget(dirname(entry))) ?? dirname(entry)] : [];
  });
}

export function originOf({ gitFolder }: Repository): string | undefined {
  return configValue(gitFolder, 'remote "origin"', "url");
}

/** In ms. Git writes this file when it makes a repository, and never again. */
export function creationTime({ gitFolder }: Repository): number | undefined {
  return ignoringErrors(() => Deno.statSync(join(gitFolder, "description")).mtime?.getTime());
}

/**
 * Digests that a move keeps and a clone does not: the git folder's inode, which survives a rename,
 * and its first reflog line with the time that it was made, which survive a move to another disk.
 */
export function marksOf(repository: Repository): string[] {
  const { gitFolder } = repository;
  const folder = ignoringErrors(() => Deno.statSync(gitFolder));
  const made = creationTime(repository);
  // A reftable is rewritten as it grows, so there the time has to do alone.
  const firstMove =
    ignoringErrors(() => readEdge(join(gitFolder, "logs", "HEAD"), "start", 512))?.split(
      "\n",
      1,
    )[0] ??
      (exists(join(gitFolder, "reftable")) && "reftable");
  return [
    // An inode is used again after a deletion, so it says nothing without its birth time.
    ...folder?.birthtime?.getTime() ? [digest(`${folder.ino} ${folder.birthtime.getTime()}`)] : [],
    ...made && firstMove ? [digest(`${made} ${firstMove}`)] : [],
  ];
}
