/** Reading the files that steps cite. Only regular files inside the project are ever opened. */
import { LIMITS, MIB } from "../base/limits.ts";
import type { Warning } from "../base/remedy.ts";
import { quote } from "../base/text/wording.ts";
import { type CheckedEvidence, formatCitation, parseCitation } from "../chain/citation.ts";
import { changedInPlace, citeLines, likelyStart, locateLines } from "../chain/cited_lines.ts";
import { fingerprintOf, hashLines, RunFinder } from "../chain/fingerprint.ts";
import type { Evidence, Header } from "../log/event.ts";
import { basename, dirname, pathWithin, resolve } from "../platform/path.ts";
import { ignoringErrors, readSmallFile } from "./files.ts";
import { isMissing, reasonOf } from "./io_error.ts";
import { LOCAL_FOLDER, type Places } from "./places.ts";
import { repositoryOf } from "./repository.ts";

/** One command reads at most this much, so that a record with many citations cannot stall it. */
const READING_ALLOWANCE = 64 * MIB;

/**
 * Where a chain's evidence is read: in the checkout where the command runs, if the chain is this
 * repository's. Else it is where it was cited, which `citedIn` gives if the header does not.
 */
export function evidenceRoot(
  places: Places,
  logPath: string,
  header: Header,
  citedIn?: string,
): string | undefined {
  const folder = dirname(logPath);
  const home = basename(folder) === LOCAL_FOLDER ? dirname(folder) : header.project;
  const real = (path: string | undefined): string | undefined =>
    path && ignoringErrors(() => Deno.realPathSync(path));
  const project = real(home);
  if (!project || (repositoryOf(project)?.root ?? project) === places.project) {
    return places.checkout;
  }
  return real(citedIn) || project;
}

type Lookup =
  | { path: string; lines: RunFinder | "too large"; whole?: string }
  | { path?: undefined; fault: string };

export class EvidenceReader {
  readonly #files = new Map<string, Lookup>();
  #allowance = READING_ALLOWANCE;

  constructor(readonly root: string | undefined) {}

  #read(absolute: string): Lookup {
    let real: string;
    try {
      real = Deno.realPathSync(absolute);
    } catch (error) {
      return { fault: isMissing(error) ? "does not exist" : `cannot be read: ${reasonOf(error)}` };
    }
    const path = this.root && pathWithin(this.root, real);
    if (!path) return { fault: "is not inside the chain's project" };
    const info = ignoringErrors(() => Deno.statSync(real));
    if (!info?.isFile) return { fault: "is not a regular file" };
    const most = Math.min(LIMITS.evidenceFileBytes, this.#allowance);
    if (info.size > most) return { path, lines: "too large" };
    const bytes = ignoringErrors(() => readSmallFile(real, most));
    if (!bytes) return { fault: "cannot be read" };
    this.#allowance -= bytes.length;
    return { path, lines: new RunFinder(hashLines(bytes)) };
  }

  #lookUp(base: string | undefined, path: string): Lookup {
    if (base === undefined) return { fault: "is not inside the chain's project" };
    const absolute = resolve(base, path);
    const found = this.#files.get(absolute) ?? this.#read(absolute);
    this.#files.set(absolute, found);
    return found;
  }

  /** From the working directory, or else from the project's root, as the brief prints paths. */
  #find(cwd: string | undefined, path: string): Lookup {
    const near = this.#lookUp(cwd ?? this.root, path);
    const fromRoot = near.path ? near : this.#lookUp(this.root, path);
    return fromRoot.path ? fromRoot : near;
  }

  /** Evidence for one `--evidence` value. What cannot be cited is a warning, never a refusal. */
  cite(cwd: string | undefined, spec: string, warnings: Warning[]): Evidence[] {
    const cited = this.#find(cwd, spec).path ? { path: spec } : parseCitation(spec);
    const file = this.#find(cwd, cited.path);
    if (file.path === undefined) {
      const parts = spec.split(",").map((part) => part.trim()).filter((part) => part !== "");
      if (parts.length > 1) return parts.flatMap((part) => this.cite(cwd, part, warnings));
      warnings.push(`evidence ${quote(spec)} ${file.fault}, and was left out`);
      return [];
    }
    return this.#fingerprint({ ...cited, path: file.path }, file.lines, warnings);
  }

  #fingerprint(cited: Evidence, lines: RunFinder | "too large", warnings: Warning[]): Evidence[] {
    const { path, from, to = 0 } = cited;
    const shown = quote(formatCitation(cited));
    if (from !== undefined && (from < 1 || to < from)) {
      warnings.push(`evidence ${shown} is not a range of lines, and was left out`);
      return [];
    }
    if (lines === "too large") {
      warnings.push(
        `evidence ${shown} is past the limit of 8 MiB a file or 64 MiB a command, so changes to it will not be noticed`,
      );
      return [{ path, from, to: cited.to }];
    }
    const { count } = lines;
    if (from === undefined) return [{ path, fingerprint: fingerprintOf(lines.lines, 1, count) }];
    if (to > count) {
      warnings.push(
        `evidence ${shown}: the file ends at line ${count}${
          from > count ? ", so it was left out" : ""
        }`,
      );
    }
    const last = Math.min(to, count);
    return from > count ? [] : [{ path, ...citeLines(lines, from, last) }];
  }

  /** A fresh fingerprint of the same lines, or of what they became. It never guesses at their place. */
  refresh(step: number, evidence: Evidence, warnings: Warning[]): Evidence {
    const { path, from, to, fingerprint, around } = evidence;
    const file = this.#lookUp(this.root, path);
    if (file.path === undefined) {
      warnings.push(`evidence ${quote(path)} ${file.fault}, so it still counts as changed`);
      return evidence;
    }
    if (file.lines === "too large" || !from || !to || !fingerprint) {
      return this.#fingerprint({ path, from, to }, file.lines, warnings)[0] ?? evidence;
    }
    const cited = { from, to, fingerprint, around };
    const start = locateLines(file.lines, cited) ??
      (changedInPlace(file.lines, cited) ? from : undefined);
    if (start) return { path, ...citeLines(file.lines, start, start + to - from) };
    const likely = likelyStart(file.lines, cited);
    const citation = likely
      ? formatCitation({ path, from: likely, to: likely + to - from })
      : `${path}:LINES`;
    warnings.push({
      text: `evidence ${
        quote(formatCitation(evidence))
      } changed and may have moved, so it still counts as changed`,
      remedy: { do: "citeNewPlace", step, citation },
    });
    return evidence;
  }

  check({ path, from, to, fingerprint, around }: Evidence): CheckedEvidence {
    const file = this.#lookUp(this.root, path);
    if (file.path === undefined) return { path, from, to, changed: true };
    if (file.lines === "too large" || fingerprint === undefined) return { path, from, to };
    const isThere = from === undefined
      ? (file.whole ??= fingerprintOf(file.lines.lines, 1, file.lines.count)) === fingerprint
      : locateLines(file.lines, { from, to: to ?? from, fingerprint, around }) !== undefined;
    return { path, from, to, changed: !isThere };
  }
}
