/** Gathering what the user has told agents in this project, for `rules suggest`. */
import { MINUTE } from "../base/limits.ts";
import { decodeText } from "../base/text/decode.ts";
import { linksOf, unrevisedSteps } from "../chain/links.ts";
import { REDACTED } from "../chain/redaction.ts";
import { isImported } from "../log/authors.ts";
import { withoutLabel } from "../log/kinds.ts";
import { join } from "../platform/path.ts";
import { passagesOf, textOf } from "../recall/talk.ts";
import { rowsOf } from "../recall/talk_index.ts";
import { type Said, type Suggestion, suggestionsFrom } from "../rules/suggest.ts";
import { readEach } from "../store/catalog.ts";
import { ignoringErrors } from "../store/files.ts";
import { requireCheckout } from "../store/places.ts";
import { readState } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";
import { eventAt, indexSessions } from "../transcripts/session_index.ts";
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
  for (const session of await indexSessions(workspace)) {
    const rows = rowsOf(session.segment, 0).filter(({ kind, piece }) =>
      kind === "lasting note" || (piece === 0 && (kind === "user" || kind === "question"))
    );
    for (const row of rows) {
      const event = await eventAt(session, row);
      if (!event || event.type === "answer") continue;
      const where = {
        source: session.path,
        at: event.at ?? new Date(row.minute * MINUTE).toISOString(),
      };
      const note = row.kind === "lasting note" && passagesOf(event)[row.piece]?.text;
      if (note === false) said.push({ ...where, text: textOf(event) });
      else if (note?.startsWith("Rule: ")) {
        said.push({ ...where, text: note.slice(6), isRule: true });
      }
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
