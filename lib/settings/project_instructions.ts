/** The line that points at the skill, in a project's instructions. Whatever a host loaded before, it loads after. */
import { join } from "../platform/path.ts";
import { ignoringErrors, realTarget } from "../store/files.ts";
import type { HostSetup, SetupJob } from "./job.ts";
import { INSTRUCTION, INSTRUCTION_MARK } from "./instruction.ts";
import { editMarkedLine } from "./marked_line.ts";

/** A host that reads only the first of several files stops reading these once the other is there. */
const HIDDEN_BY: Record<string, readonly string[]> = {
  "CLAUDE.md": ["AGENTS.md", "CONTEXT.md"],
  "AGENTS.md": ["CLAUDE.md", "CONTEXT.md"],
};

export function editInstruction(job: SetupJob, path: string, remove = job.remove): void {
  const line = { path, lines: [`${INSTRUCTION} ${INSTRUCTION_MARK}`], mark: INSTRUCTION_MARK };
  editMarkedLine({ ...job, remove }, { ...line, what: "a line that points at the skill" });
}

function textOf({ draft }: SetupJob, path: string): string | undefined {
  return ignoringErrors(() => draft.read(path));
}

/** Whether the file is there for any reason but our line. */
export function isUsersFile(job: SetupJob, path: string): boolean {
  const info = ignoringErrors(() => Deno.lstatSync(path));
  const isAboutToGo = ignoringErrors(() => job.draft.read(path) === undefined);
  if (isAboutToGo && !info?.isSymlink) return false;
  const rows = textOf(job, path)?.split("\n").filter((row) => row.trim() !== "") ?? [];
  return info !== undefined &&
    (info.isSymlink || rows.length !== 1 || !rows[0]?.includes(INSTRUCTION_MARK));
}

function wouldHide(job: SetupJob, project: string, name: string): string | undefined {
  return isUsersFile(job, join(project, name))
    ? undefined
    : HIDDEN_BY[name]?.find((other) => isUsersFile(job, join(project, other)));
}

/** The file that the host reads or, failing any, the one that it would; `undefined` if making that would hide another. */
function fileFor(job: SetupJob, project: string, { instructions }: HostSetup): string | undefined {
  const read = instructions.find((name) => isUsersFile(job, join(project, name)));
  const made = instructions.find((name) => !name.includes(".override."));
  const name = read ?? (made && !wouldHide(job, project, made) ? made : undefined);
  return name && join(project, name);
}

/** `others` are the hosts that stay set up in the project. */
export function editProjectInstructions(
  job: SetupJob,
  project: string,
  host: HostSetup,
  others: readonly HostSetup[],
): void {
  const real = (path: string | undefined): string | undefined =>
    path && (ignoringErrors(() => realTarget(path)) ?? path);
  if (job.remove) {
    const needed = others.map((other) => real(fileFor(job, project, other)));
    for (
      const path of new Set(
        [...host.instructions, ...Object.keys(HIDDEN_BY)].map((name) => join(project, name)),
      )
    ) {
      if (!needed.includes(real(path))) editInstruction(job, path);
    }
    return;
  }

  const path = fileFor(job, project, host);
  if (path !== undefined) editInstruction(job, path);
}
