/** Gathering what the user has told agents in this project, for `rules suggest`. */
import { decodeText } from "../base/text/decode.ts";
import { linksOf, unrevisedSteps } from "../chain/links.ts";
import { REDACTED } from "../chain/redaction.ts";
import { isImported } from "../log/authors.ts";
import { withoutLabel } from "../log/kinds.ts";
import { join } from "../platform/path.ts";
import { PassageIndex } from "../recall/segment.ts";
import { indexSessions } from "../recall/session_index.ts";
import { type Said, type Suggestion, suggestionsFrom } from "../rules/suggest.ts";
import { readEach } from "../store/catalog.ts";
import { ignoringErrors } from "../store/files.ts";
import { requireCheckout } from "../store/places.ts";
import { readState } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";
import { readRules } from "./rules.ts";

const INSTRUCTION_FILES = [
  "AGENTS.md",
  "CLAUDE.md",
  ".claude/CLAUDE.md",
  "CLAUDE.local.md",
  "GEMINI.md",
  ".github/copilot-instructions.md",
];

async function saidInSessions(workspace: Workspace): Promise<Said[]> {
  const said: Said[] = [];
  const index = new PassageIndex(await indexSessions(workspace));
  for (
    const number of index.filter((each) => ["user", "lasting note"].includes(index.role(each)))
  ) {
    const { path: source, read } = index.source(number);
    const { role, text = "" } = await read(index.locator(number)) ?? {};
    const at = new Date(index.time(number)).toISOString();
    if (role === "user") said.push({ source, at, text });
    else if (text.startsWith("Rule: ")) {
      said.push({
        source,
        at,
        text: text.replace("Rule: ", ""),
        isRule: true,
      });
    }
  }
  // A fork repeats its parent's messages, with their times.
  return [...new Map(said.map((each) => [`${each.at} ${each.text}`, each])).values()];
}

async function constraintsInChains(workspace: Workspace): Promise<Said[]> {
  const said: Said[] = [];
  for await (
    const { chain, path } of readEach(
      await workspace.paths(false),
      readState,
      workspace.context.notice,
    )
  ) {
    for (const step of unrevisedSteps(linksOf(chain))) {
      if (
        step.kind === "constraint" && !step.copyOf && !isImported(step) && step.text !== REDACTED
      ) {
        said.push({
          text: withoutLabel(step.text).trim(),
          source: path,
          at: step.at,
          isRule: true,
        });
      }
    }
  }
  return said;
}

export async function suggestRules(workspace: Workspace): Promise<Suggestion[]> {
  const checkout = requireCheckout(workspace.places);
  const instructions = INSTRUCTION_FILES.flatMap((name) =>
    ignoringErrors(() => decodeText(Deno.readFileSync(join(checkout, name)), name))?.split(
      /\r\n?|\n/,
    ) ?? []
  );
  return suggestionsFrom(
    [...await saidInSessions(workspace), ...await constraintsInChains(workspace)],
    [...instructions, ...(await readRules(workspace)).map(({ text }) => text)],
  );
}
