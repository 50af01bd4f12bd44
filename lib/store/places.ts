/** Where chains live: the project, the state folder, and a project's own `.think/`. */
import { ThinkError } from "../base/error.ts";
import { digest } from "../base/hash.ts";
import type { Context } from "../platform/context.ts";
import { basename, dirname, isAbsolute, join, resolve } from "../platform/path.ts";
import {
  exists,
  ifPresent,
  ignoringErrors,
  IS_WINDOWS,
  readSmallText,
  realTarget,
} from "./files.ts";
import { type Repository, repositoryOf } from "./repository.ts";

export const LOCAL_FOLDER = ".think";
/** The file in `.think/` in which `init` records where the folder is. */
export const LOCATION_FILE = "location";

/** In a project's folder of the state folder, and never in a checkout, where a clone or a merge could plant it. */
export const RULES_FILE = "project.rules";
export const PROPOSALS_FILE = "project.proposals";
export const RULE_LOGS = [RULES_FILE, PROPOSALS_FILE];

export interface Store {
  /** Holds the session pointers and the cache. */
  root: string;
  /** Holds this project's chains. */
  chains: string;
}

export interface Places {
  /** `undefined` when the working directory has been deleted. */
  checkout: string | undefined;
  /** The checkout, unless that is a worktree: then its repository's root. */
  project: string | undefined;
  repository?: Repository;
  stateFolder: string | undefined;
  /** Where this project's chains may be. New ones go to the first. */
  stores: Store[];
  /** A `.think/` that `init` has not adopted, and that is therefore not used. */
  unadopted?: string;
}

function absolute(path: string | undefined): string | undefined {
  return path !== undefined && isAbsolute(path) ? path : undefined;
}

export function homeFolder(context: Pick<Context, "env">): string | undefined {
  return absolute((IS_WINDOWS ? context.env("USERPROFILE") : undefined) ?? context.env("HOME"));
}

export function stateFolder(context: Pick<Context, "env">): string | undefined {
  const chosen = absolute(context.env("XDG_STATE_HOME")) ??
    (IS_WINDOWS ? absolute(context.env("LOCALAPPDATA")) : undefined);
  if (chosen) return join(chosen, "think");
  const home = homeFolder(context);
  return home && join(home, ".local", "state", "think");
}

export function noWorkingFolder(): ThinkError {
  return new ThinkError(
    "the working directory no longer exists",
    { do: "enterProject" },
  );
}

/** A path that the caller gave, made absolute. */
export function fromWorkingFolder(context: Context, path: string): string {
  const base = isAbsolute(path) ? path : context.cwd();
  if (base === undefined) throw noWorkingFolder();
  const resolved = resolve(base, path);
  // Commands that take a path are pre-approved, and a change to the rules must not be.
  if (
    RULE_LOGS.includes(
      basename(ignoringErrors(() => realTarget(resolved)) ?? resolved).toLowerCase(),
    )
  ) {
    throw new ThinkError(
      `${resolved} holds a project's rules, and no other command may use it`,
      { do: "changeRules" },
    );
  }
  return resolved;
}

export function findCheckout(start: string): string {
  for (let folder = start;; folder = dirname(folder)) {
    if (exists(join(folder, ".git")) || exists(join(folder, LOCAL_FOLDER))) return folder;
    if (dirname(folder) === folder) return start;
  }
}

/** What `init` records. A link is recorded with its target, so that a planted one never matches. */
export function locationRecord(folder: string): string {
  const real = Deno.realPathSync(folder);
  return real === folder ? real : `${folder}\n${real}`;
}

export function isAdopted(folder: string): boolean {
  return ignoringErrors(() => {
    const recorded = readSmallText(join(folder, LOCATION_FILE), 16384);
    return recorded?.replaceAll("\r\n", "\n").replace(/\n+$/, "") === locationRecord(folder);
  }) ?? false;
}

/** `undefined` if it is gone. One that exists but cannot be resolved goes by the name given. */
function realFolder(folder: string): string | undefined {
  try {
    return ifPresent(() => Deno.realPathSync(folder));
  } catch {
    return isAbsolute(folder) ? folder : undefined;
  }
}

export function findPlaces(context: Context): Places {
  const cwd = context.cwd();
  const start = cwd === undefined ? undefined : realFolder(cwd);
  return placesAt(start && findCheckout(start), stateFolder(context));
}

export function placesAt(checkout: string | undefined, state: string | undefined): Places {
  const places: Places = { checkout, project: checkout, stateFolder: state, stores: [] };
  if (checkout === undefined) return places;
  places.repository = repositoryOf(checkout);
  places.project = places.repository?.root ?? checkout;
  for (const folder of new Set([checkout, places.project])) {
    const local = join(folder, LOCAL_FOLDER);
    if (!exists(local)) continue;
    if (isAdopted(local)) places.stores.push({ root: local, chains: local });
    else if (folder === checkout) places.unadopted = local;
  }
  if (state) places.stores.push({ root: state, chains: join(state, digest(places.project)) });
  return places;
}

export function requireCheckout(places: Places): string {
  if (places.checkout === undefined) throw noWorkingFolder();
  return places.checkout;
}

/** The store that new chains go to. */
export function requireStore(places: Places): Store {
  requireCheckout(places);
  const [store] = places.stores;
  if (store) return store;
  throw new ThinkError(
    "there is no state folder: neither HOME nor XDG_STATE_HOME is an absolute path",
    { do: "setStateFolder" },
  );
}

/** Whether a log is in the state folder or this project's `.think/`, and not a `--file`. */
export function isInStore(places: Places, path: string): boolean {
  const folder = dirname(path);
  if (places.stores.some(({ chains }) => chains === folder)) return true;
  const real = (name: string): string => ignoringErrors(() => realTarget(name)) ?? name;
  const isInState = places.stateFolder !== undefined &&
    real(dirname(folder)) === real(places.stateFolder);
  return (isInState && /[0-9a-f]{16}$/.test(folder)) ||
    places.stores.some(({ chains }) => real(chains) === real(folder));
}

/** The places of a folder that a record names, and that may have been deleted since. */
export function placesOf(folder: string, state: string | undefined): Places {
  return placesAt(findCheckout(ignoringErrors(() => realTarget(folder)) ?? folder), state);
}

/** The folder that a variable names, or else the usual one under the home folder. */
export function folderNamedBy(context: Context, variable: string, ...usual: string[]): string {
  const chosen = context.env(variable);
  return chosen ? fromWorkingFolder(context, chosen) : join(homeFolder(context) ?? "", ...usual);
}
