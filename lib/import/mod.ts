/** `think import`. Everything is read and checked before anything is stored. */
import { ThinkError } from "../base/error.ts";
import { jsonLine } from "../base/text/safe.ts";
import { plural, someOf } from "../base/text/wording.ts";
import type { CommandContext } from "../platform/context.ts";
import { isAbsolute } from "../platform/path.ts";
import { exists } from "../store/files.ts";
import { readFailure } from "../store/io_error.ts";
import { requireStore } from "../store/places.ts";
import { withProcessLock } from "../store/process_lock.ts";
import type { Workspace } from "../store/workspace.ts";
import type { Incoming } from "./format.ts";
import { growAfresh, type Growth } from "./growth.ts";
import { readSource } from "./read_source.ts";
import { Skips } from "./skips.ts";
import { type Source, sourcesOf, withProgress } from "./sources.ts";
import { type ImportOptions, ImportStore } from "./store_imported.ts";

/** A folder may hold any number of other JSON files; only the first few are named. */
const MOST_FILES_NAMED = 10;

interface Checked {
  /** The folder of the project that it belongs to, if that is known. */
  folder?: string;
  incoming: Incoming;
  fresh: Growth;
}

function nothingIn(place: string): string {
  return `nothing to import: no thinking calls, steps or thoughts in ${place}`;
}

function nothingInFolders(folders: readonly string[], files: number): string {
  const where = someOf(folders, 3);
  if (files > 0) return nothingIn(`the ${plural(files, "JSON file")} under ${where}`);
  return `nothing to import: looked for .json, .jsonl and .ndjson files under ${where}, and found none`;
}

async function check(source: Source, context: CommandContext, now: string): Promise<Checked[]> {
  const skips = new Skips();
  try {
    const chains = await readSource(withProgress(source, context.stderr), source.name, {
      skips,
      now,
    });
    const checked = chains.map((incoming) => ({
      incoming,
      fresh: growAfresh(incoming),
      // A file that the user names may be from another machine, and is then meant for here.
      folder: incoming.folder && isAbsolute(incoming.folder) &&
          (source.wasFound || exists(incoming.folder))
        ? incoming.folder
        : undefined,
    }));
    if (checked.length === 0 && skips.unreadable) {
      throw new ThinkError(
        `nothing in ${source.name} could be read: ${skips.report()[0]}`,
        "mend the file or export it again, then run `think import` on it",
      );
    }
    for (const line of skips.report()) context.notice(`${source.name}: ${line}`);
    if (checked.length === 0 && !source.wasFound) context.notice(nothingIn(source.name));
    return checked;
  } catch (thrown) {
    const { message, hint } = readFailure(thrown, source.name);
    throw new ThinkError(
      message.includes(source.name) ? message : `${source.name}: ${message}`,
      hint,
    );
  }
}

export async function importPaths(
  workspace: Workspace,
  context: CommandContext,
  paths: readonly string[],
  options: ImportOptions,
): Promise<void> {
  requireStore(workspace.places);
  const sources = sourcesOf(context, paths);
  const found: Checked[][] = [];
  let skipped = 0;
  for (const source of sources) {
    try {
      found.push(await check(source, context, workspace.now()));
    } catch (error) {
      if (!source.wasFound) throw error;
      if (++skipped <= MOST_FILES_NAMED) {
        context.notice(`skipped a file: ${readFailure(error, source.name).message}`);
      }
    }
  }
  if (skipped > MOST_FILES_NAMED) {
    context.notice(`skipped ${plural(skipped - MOST_FILES_NAMED, "more file")}`);
  }
  const checked = found.flat();
  if (checked.length === 0) {
    if (sources.every(({ wasFound }) => wasFound)) {
      context.notice(nothingInFolders(paths, sources.length));
    }
    return;
  }
  const store = async (): Promise<void> => {
    const stores = new Map<string | undefined, ImportStore>();
    for (const { incoming, fresh, folder } of checked) {
      const home = folder === undefined ? workspace : workspace.in(folder);
      const { project } = home.places;
      const chains = stores.get(project) ?? await ImportStore.open(home, options);
      stores.set(project, chains);
      const elsewhere = project === workspace.places.project ? undefined : project;
      context.stdout.write(jsonLine({ ...await chains.put(incoming, fresh), project: elsewhere }));
    }
  };
  // Two imports at once would each find the chain missing, and each make it.
  await (options.dryRun ? store() : withProcessLock(workspace.places, "import", store));
}
