/** What a model is told before it learns, so that it does not find the same again. */

import { asLines, oneLine } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import { plural } from "../base/text/wording.ts";
import { unrevisedSteps } from "../chain/links.ts";
import { standingOf } from "../chain/standing.ts";
import { HOSTS } from "../hosts/mod.ts";
import type { Proposal } from "../learn/proposals.ts";
import { join } from "../platform/path.ts";
import { exists } from "../store/files.ts";
import { isOfForgotten } from "../store/forgotten.ts";
import { readLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import { readProposals } from "./proposals.ts";
import { readRules } from "./rules.ts";

const BYTES = { line: 200, note: 110, rules: 2600, proposals: 2600, rejections: 1500, notes: 4000 };

/** A heading and the first items that fit, or nothing. */
function section(
  heading: string,
  items: readonly string[],
  room: number,
  whereMore: string,
): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const line = `- ${cutEnd(oneLine(item), BYTES.line)}`;
    if (byteLength(asLines([...lines, line])) > room) break;
    lines.push(line);
  }
  const more = items.length > lines.length
    ? [`- ${items.length - lines.length} more${whereMore}`]
    : [];
  return items.length > 0 ? [heading, ...lines, ...more] : [];
}

async function instructionFiles(
  { context, places: { checkout = "" } }: Workspace,
): Promise<string[]> {
  const hosts = await Promise.all(HOSTS.map(({ setup }) => setup()));
  const inProject = hosts.flatMap(({ instructions }) => instructions).concat("CLAUDE.local.md");
  const global = hosts.flatMap(({ folder, globalInstructions }) =>
    globalInstructions ? join(folder({ context }), globalInstructions) : []
  );
  return [
    ...new Set([
      ...inProject.filter((name) => exists(join(checkout, name))),
      ...global.filter(exists),
    ]),
  ];
}

/** Open work comes first, since a later session may have finished it. Then the latest. */
async function noteItems(workspace: Workspace): Promise<string[]> {
  const learned = await workspace.learnedChain();
  if (!learned) return [];
  const standing = standingOf((await readLog(learned.path)).chain);
  const isOpen = (step: number): number => Number(standing.open.has(step));
  const isHidden = isOfForgotten(workspace.places);
  return unrevisedSteps(standing).filter((step) =>
    !isHidden(step) && (step.kind !== "next" || isOpen(step.step))
  )
    .sort((a, b) => isOpen(b.step) - isOpen(a.step) || b.step - a.step)
    .map(({ step, kind = "finding", text }) => `${step} [${kind}] ${cutEnd(text, BYTES.note)}`);
}

export async function knownLines(workspace: Workspace): Promise<string[]> {
  const files = await instructionFiles(workspace);
  const proposals = await readProposals(workspace);
  const withFate = (fate: Proposal["fate"]): Proposal[] =>
    proposals.filter((proposal) => proposal.fate === fate);
  const open = withFate("open").map(({ suggestion, sessions, text }) =>
    `${suggestion} [${plural(sessions, "session")}] ${text}`
  );
  return [
    ...files.length > 0
      ? [`Instruction files, whose contents need no proposal: ${oneLine(files.join(", "))}`]
      : [],
    ...section(
      "Rules:",
      (await readRules(workspace)).map(({ text }) => text),
      BYTES.rules,
      ": `think rules`",
    ),
    ...section("Proposals:", open, BYTES.proposals, ": `think rules suggest`"),
    ...section(
      "Rejected by the user, so never propose these:",
      withFate("rejected").map(({ text }) => text),
      BYTES.rejections,
      "",
    ),
    ...section(
      "Notes:",
      await noteItems(workspace),
      BYTES.notes,
      ": `think recall QUESTION` finds them",
    ),
  ];
}
