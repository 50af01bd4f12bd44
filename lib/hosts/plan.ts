/** What `setup` would do for a host. `doctor` asks the same question to see what is missing. */
import { ThinkError } from "../base/error.ts";
import { shellWord } from "../base/text/wording.ts";
import type { CommandContext } from "../platform/context.ts";
import { join } from "../platform/path.ts";
import { ifPossible, IS_WINDOWS } from "../store/files.ts";
import { homeFolder, type Places, requireCheckout } from "../store/places.ts";
import { claude } from "./claude/setup.ts";
import { codex } from "./codex/setup.ts";
import type { Host, Job } from "./host.ts";
import { Draft } from "./settings/draft.ts";
import { editMarkedLine } from "./settings/marked_line.ts";
import { editSkill } from "./skill.ts";
import { SKILL_ONLY_HOSTS } from "./skill_only.ts";

export const HOSTS: readonly Host[] = [claude, codex, ...SKILL_ONLY_HOSTS];

const MARK = "<!-- think setup -->";
const INSTRUCTION =
  "For long debugging, design or research work, record your reasoning with the `think` skill; " +
  `after compaction, run \`think resume\` first. ${MARK}`;

/** Forward slashes and double quotes mean the same to Git Bash and to cmd. */
function windowsWord(word: string): string {
  const slashed = word.replaceAll("\\", "/");
  return /^[\w./:~-]+$/.test(slashed) ? slashed : `"${slashed}"`;
}

export function newJob(
  context: CommandContext,
  places: Places,
  options: { project: boolean; remove: boolean },
): Job {
  const home = homeFolder(context);
  if (home === undefined) {
    throw new ThinkError(
      "there is no home folder: HOME is not an absolute path",
      "set HOME, then run `think setup` again",
    );
  }

  return {
    context,
    draft: new Draft(),
    home,
    project: places.checkout,
    into: options.project ? requireCheckout(places) : undefined,
    stateFolder: places.stateFolder,
    hookCommand: [...context.launcher(), "hook"].map(IS_WINDOWS ? windowsWord : shellWord).join(
      " ",
    ),
    remove: options.remove,
  };
}

export function isPresent(job: Job, host: Host): boolean {
  return ifPossible(() => Deno.statSync(host.folder(job)).isDirectory) === true;
}

/** The skill calls `think` by name. */
export function isOnPath(context: CommandContext): boolean {
  const names = IS_WINDOWS ? ["think.exe", "think.cmd"] : ["think"];
  return (context.env("PATH") ?? "").split(IS_WINDOWS ? ";" : ":")
    .some((folder) =>
      folder !== "" &&
      names.some((name) => ifPossible(() => Deno.statSync(join(folder, name)).isFile))
    );
}

export function planHost(job: Job, host: Host): void {
  host.configure?.(job);
  // A sandbox may ignore a writable root that does not exist.
  if (host.configure && !job.remove && job.stateFolder) job.draft.folders.add(job.stateFolder);
  const isInUse = editSkill(job, host);
  if (job.into && (!job.remove || !isInUse)) {
    editMarkedLine(job, {
      path: join(job.into, host.instructions),
      lines: [INSTRUCTION],
      mark: MARK,
      what: "a line that points at the skill",
    });
  }
}
