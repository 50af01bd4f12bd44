import { asLines, jsonLine } from "../../base/text/safe.ts";
import { dayOf, plural } from "../../base/text/wording.ts";
import { rangeText, scopeOf } from "../../operations/scope.ts";
import { listSessions, sessionLines, type SessionList } from "../../operations/sessions.ts";
import { SessionFacts, type SessionRow } from "../../recall/session_rows.ts";
import { readsTranscripts } from "../../transcripts/known_paths.ts";
import { ONLY_THIS_PROJECT, TRANSCRIPTS_OFF } from "../wording.ts";
import { DATE_FLAGS, defineCommand, JSON_FLAG } from "./command.ts";
import { progressLine } from "./progress.ts";

const OUTPUT_BYTES = 4000;
/** Kept for the line that says what is left out, and how to go on. */
const CLOSING_BYTES = 220;

function closingLine({ sessions, scriptsLeftOut }: SessionList, shown: number): string {
  const rest = sessions.length - shown;
  return [
    ...rest > 0 ? [`${rest} earlier not shown (\`--limit ${sessions.length}\`).`] : [],
    ...scriptsLeftOut > 0
      ? [`${plural(scriptsLeftOut, "headless run")} not shown (\`--scripts\`).`]
      : [],
    "`think resume --session ID` says how one stood at its end.",
  ].join(" ");
}

function noSessions({ outOfRange: [latest] }: SessionList): string {
  if (!latest) return "no session of this project matches";
  return `no session is in that range; there are older or newer ones, the latest of ${
    dayOf(latest.endedAt)
  }`;
}

export const sessions = defineCommand({
  name: "sessions",
  summary: "List this project's past sessions in every host, latest first",
  details:
    "`think resume --session ID` takes one up. Headless runs are listed only if nothing else matches.",
  params: {
    ...DATE_FLAGS,
    branch: { type: "text", value: "NAME", help: "Only those that were on this git branch" },
    path: { type: "text", value: "FILE", help: "Only those that changed this file or folder" },
    limit: { type: "number", value: "N", help: "The most to list, instead of 4,000 bytes" },
    scripts: { type: "switch", help: "List headless runs too" },
    all: { type: "switch", help: "Every project's, unless an agent is calling" },
    json: JSON_FLAG,
  },
  examples: ["think sessions", "think sessions --since 'last week' --branch main --json"],
  async run(input, workspace, { notice, stderr }) {
    const scope = await scopeOf(workspace, input);
    const progress = progressLine(stderr, "reading past sessions");
    const { branch, scripts, all } = input;
    const list = await listSessions(workspace, {
      ...scope,
      branch,
      scripts,
      all,
      progress: progress.show,
    })
      .finally(progress.clear);
    if (rangeText(scope)) notice(`sessions ${rangeText(scope)}`);
    if (input.all && workspace.isAgent) notice(ONLY_THIS_PROJECT);
    if (list.sessions.length === 0) {
      notice(readsTranscripts(workspace.places) ? noSessions(list) : TRANSCRIPTS_OFF);
    }
    if (input.json) {
      const rows: SessionRow[] = [];
      for (const session of list.sessions.slice(0, input.limit)) {
        rows.push(await new SessionFacts(session).row());
      }
      return jsonLine(rows);
    }
    const lines = await sessionLines(workspace, list, {
      room: input.limit ? Infinity : OUTPUT_BYTES - CLOSING_BYTES,
      most: input.limit ?? Infinity,
      withFolders: input.all && !workspace.isAgent,
    });
    return list.sessions.length > 0 ? asLines([...lines, closingLine(list, lines.length)]) : "";
  },
});
