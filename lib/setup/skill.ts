/** Installing the skill, which is carried inside the binary. */
import { basename, dirname, join } from "../platform/path.ts";
import { ignoringErrors, namesIn } from "../store/files.ts";
import type { HostSetup, SetupJob } from "../settings/job.ts";
import { Uneditable } from "../settings/draft.ts";
import skill from "../../skill/think/SKILL.md" with { type: "text" };
import learnSkill from "../../skill/think-learn/SKILL.md" with { type: "text" };
import learnPolicy from "../../skill/think-learn/agents/openai.yaml" with { type: "text" };
import details from "../../skill/think/references/details.md" with { type: "text" };
import tree from "../../skill/think/references/tree.md" with { type: "text" };

/** Each skill's files. */
export const SKILLS: Record<string, Record<string, string>> = {
  "think": { "SKILL.md": skill, "references/details.md": details, "references/tree.md": tree },
  "think-learn": { "SKILL.md": learnSkill, "agents/openai.yaml": learnPolicy },
};

/** Shows that setup wrote the folder, and lists the hosts that it did so for: five share one. */
const MARKER = ".think-setup";

export function skillFolder(job: SetupJob, host: HostSetup, skill = "think"): string {
  return join(host.skillsHome?.(job) ?? join(job.into ?? job.home, ".agents"), "skills", skill);
}

/** The hosts that setup installed this skill folder for; `undefined` if it did not write it. */
export function skillUsers({ draft }: SetupJob, folder: string): string[] | undefined {
  return ignoringErrors(() => draft.read(join(folder, MARKER)))?.split(/\s+/).filter((name) =>
    name !== ""
  );
}

function editOneSkill(
  job: SetupJob,
  host: HostSetup,
  skill: string,
  files: Record<string, string>,
): void {
  const { draft, remove } = job;
  const folder = skillFolder(job, host, skill);
  const users = skillUsers(job, folder);
  const others = (users ?? []).filter((name) => name !== host.name);
  const marker = join(folder, MARKER);
  const listed = (names: string[]): string => names.sort().join("\n") + "\n";
  const byHand = remove
    ? "Delete it yourself if you no longer want it."
    : `To install this version's skill, move it away and run \`think setup ${host.name}\` again.`;
  draft.attempt(folder, byHand, () => {
    // A crash while the marker was being written leaves only its temporary file.
    const names = ignoringErrors(() => namesIn(folder).filter((name) => !name.startsWith(MARKER)));
    const isTaken = names?.length !== 0 ||
      ignoringErrors(() => Deno.lstatSync(folder).isDirectory) === false;
    if (!users && isTaken) throw new Uneditable("setup did not write it");
    if (remove && !users) return;
    if (remove && others.length > 0) {
      return draft.write(marker, listed(others), "ours", `keep the skill for ${others.join(", ")}`);
    }
    if (!remove) draft.write(marker, listed([...others, host.name]), "ours");
    for (const [name, content] of Object.entries(files)) {
      const path = join(folder, name);
      const old = draft.read(path);
      const verb = remove ? "remove" : old === undefined ? "install" : "update";
      // A file that differs from ours may hold the user's edits, so it is backed up.
      draft.write(
        path,
        remove ? undefined : content,
        old === content ? "ours" : "user",
        `${verb} the skill's file`,
      );
    }
    if (!remove) return;
    draft.write(marker, undefined, "ours");
    draft.emptied.push(
      ...Object.keys(files).map((name) => dirname(join(folder, name))),
      folder,
      dirname(folder),
    );
    if (job.into || basename(dirname(dirname(folder))) === ".agents") {
      draft.emptied.push(dirname(dirname(folder)));
    }
  });
}

export function editSkills(job: SetupJob, host: HostSetup): void {
  for (const [skill, files] of Object.entries(SKILLS)) editOneSkill(job, host, skill, files);
}
