/** Changes to the user's files, gathered before any is made, so that a dry run shows the real thing. */
import { MIB } from "../base/limits.ts";
import { basename, dirname, join } from "../platform/path.ts";
import {
  ifPresent,
  ignoringErrors,
  makeFolder,
  PRIVATE_FILE,
  randomSuffix,
  readSmallFile,
  realTarget,
  removeFile,
  replaceFile,
  writeNewFile,
} from "../store/files.ts";
import { reasonOf, writeFailure } from "../store/io_error.ts";

const MOST_SETTINGS_BYTES = 32 * MIB;
const SHARED_FILE = 0o644;
const SHARED_FOLDER = 0o755;

/** Thrown for a file that cannot be edited safely. Its message says why. */
export class Uneditable extends Error {}

export interface Change {
  path: string;
  before: string | undefined;
  /** `undefined` removes the file. */
  after: string | undefined;
  /** What it does, a phrase each. Bookkeeping has none, and is not shown. */
  summaries: string[];
  /** `settings` may hold secrets, so a new file is private. `ours` needs no backup. */
  owner: "settings" | "user" | "ours";
}

function readText(path: string): string | undefined {
  let bytes: Uint8Array | undefined;
  try {
    if (!ifPresent(() => Deno.lstatSync(path))) return undefined;
    bytes = readSmallFile(path, MOST_SETTINGS_BYTES);
  } catch (error) {
    throw new Uneditable(`it cannot be read (${reasonOf(error)})`);
  }
  if (!bytes) throw new Uneditable("it is not a regular file of ordinary size");
  const text = ignoringErrors(() =>
    new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes)
  );
  if (text === undefined || text.includes("\0")) throw new Uneditable("it is not UTF-8");
  return text;
}

export class Draft {
  readonly #changes = new Map<string, Change>();
  /** What is left for the user to do. */
  readonly steps: string[] = [];
  /** The files that could not be edited, each with why. */
  readonly leftAlone: string[] = [];
  /** Folders to make, and folders to remove if nothing is left in them. */
  readonly folders = new Set<string>();
  readonly emptied: string[] = [];

  /** By real path: `CLAUDE.md` is often a link to `AGENTS.md`. */
  #key(path: string): string {
    return ignoringErrors(() => realTarget(path)) ?? path;
  }

  /** The text as it will be after the changes so far. Throws `Uneditable`. */
  read(path: string): string | undefined {
    const change = this.#changes.get(this.#key(path));
    return change ? change.after : readText(path);
  }

  /** Throws `Uneditable`. */
  write(
    path: string,
    after: string | undefined,
    owner: Change["owner"],
    ...summaries: string[]
  ): void {
    const before = this.read(path);
    if (before === after) return;
    const mode = ifPresent(() => Deno.statSync(path))?.mode;
    if (mode && !(mode & 0o200)) throw new Uneditable("it is read-only");
    const earlier = this.#changes.get(this.#key(path));
    this.#changes.set(this.#key(path), {
      path,
      before: earlier ? earlier.before : before,
      after,
      owner,
      summaries: [...earlier?.summaries ?? [], ...summaries],
    });
  }

  /** Runs an edit of `path`. If that is not safe, the file is left alone and `byHand` is printed. */
  attempt(path: string, byHand: string, edit: () => void): void {
    try {
      edit();
    } catch (error) {
      if (!(error instanceof Uneditable)) throw error;
      this.leftAlone.push(`${path} cannot be edited: ${error.message}`);
      this.leave(`${path} was left alone: ${error.message}. ${byHand}`);
    }
  }

  leave(step: string): void {
    if (!this.steps.includes(step)) this.steps.push(step);
  }

  get changes(): Change[] {
    return [...this.#changes.values()].filter(({ before, after }) => before !== after);
  }
}

const SANDBOX_HINT =
  "run `think setup` yourself, outside the agent's sandbox; a second run finishes the rest";

/** Makes one change, atomically and through a link. Returns the backup's path, if it made one. */
export function applyChange(
  { path, before, after, owner }: Change,
  backupFolder: string | undefined,
): string | undefined {
  try {
    let backup: string | undefined;
    if (before !== undefined && owner !== "ours") {
      backup = join(
        backupFolder ?? dirname(path),
        `${basename(path)}.think-backup-${randomSuffix()}`,
      );
      makeFolder(dirname(backup));
      writeNewFile(backup, before);
    }
    const target = realTarget(path);
    if (after === undefined) {
      removeFile(target);
      return backup;
    }
    const oldMode = ifPresent(() => Deno.statSync(target))?.mode;
    makeFolder(dirname(target), owner === "settings" ? undefined : SHARED_FOLDER);
    replaceFile(
      target,
      after,
      oldMode ? oldMode & 0o777 : owner === "settings" ? PRIVATE_FILE : SHARED_FILE,
    );
    return backup;
  } catch (error) {
    throw writeFailure(error, path, SANDBOX_HINT);
  }
}
