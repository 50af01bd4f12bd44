/** `think doctor`. It changes nothing, and each finding comes with its fix. */
import { asThinkError } from "../base/error.ts";
import { DAY } from "../base/limits.ts";
import { worded } from "../base/remedy.ts";
import { asLines, oneLine } from "../base/text/safe.ts";
import { minuteOf, plural, quote } from "../base/text/wording.ts";
import { lastHookError } from "../hooks/last_error.ts";
import { damageReport, doublingReport } from "../operations/read_chain.ts";
import type { CommandContext, Context } from "../platform/context.ts";
import { dirname, join } from "../platform/path.ts";
import { ignoringErrors, randomSuffix, removeFile, writeNewFile } from "../store/files.ts";
import { writeFailure } from "../store/io_error.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { peekLog } from "../store/peek.ts";
import { requireStore } from "../store/places.ts";
import { readLog } from "../store/reader.ts";
import { readPointer } from "../store/sessions.ts";
import type { Workspace } from "../store/workspace.ts";
import { readsTranscripts, transcriptOf } from "../transcripts/known_paths.ts";
import { countSessions, deletionLine, sessionCountLine } from "../transcripts/session_counts.ts";
import { readWork } from "../transcripts/read_work.ts";
import { VERSION } from "../version.ts";
import { checkHost } from "./check_host.ts";
import type { Finding } from "./finding.ts";
import { HOST_SETUPS, isOnPath } from "./plan.ts";

const HOOK_ERROR_MS = 7 * DAY;

function problemOf(thrown: unknown, { wording }: Context): Finding {
  const { message, hint } = asThinkError(thrown);
  return { level: "problem", text: message, fix: worded(hint, wording) };
}

/** Tries a real write, in the nearest folder that exists: permission bits say nothing of a sandbox. */
function probe(folder: string): void {
  let existing = folder;
  while (!ignoringErrors(() => Deno.lstatSync(existing)) && dirname(existing) !== existing) {
    existing = dirname(existing);
  }
  const path = join(existing, `.think-probe-${randomSuffix()}`);
  try {
    writeNewFile(path, "probe");
    removeFile(path);
  } catch (error) {
    throw writeFailure(error, folder);
  }
}

function checkStore({ places }: Workspace): Finding[] {
  const { root, chains } = requireStore(places);
  probe(chains);
  probe(join(root, "sessions"));
  const unadopted: Finding[] = places.unadopted
    ? [{
      level: "note",
      text: `${places.unadopted} is not used: it is a link, was moved, or came with a clone`,
      fix: "`think init` adopts it",
    }]
    : [];
  return [{ level: "ok", text: `the project is ${places.project}` }, {
    level: "ok",
    text: `the store is writable: ${chains}`,
  }, ...unadopted];
}

async function checkCurrent(workspace: Workspace): Promise<Finding[]> {
  const { session, places } = workspace;
  const who = session.variable
    ? `the session that ${session.variable} names`
    : "this project's callers with no session id";
  const target = await workspace.pinned({}) ?? await workspace.current();
  if (target.path === undefined) {
    const level = readPointer(places, session.key) === "damaged" ? "problem" : "note";
    return [{
      level,
      text: `${target.lack}, for ${who}`,
      fix: "`think new GOAL` starts one; `think use ID` picks one",
    }];
  }
  const chainHead = await unlessAbsent(peekLog(target.path));
  const why = target.via === "current"
    ? `it was last started or used by ${who}`
    : `${target.via} names ${target.path}`;
  if (!chainHead) {
    return [{
      level: "note",
      text: `${why}, and it holds no chain yet`,
      fix: "`think new GOAL` starts one",
    }];
  }
  return [{
    level: "ok",
    text: `the current chain is ${chainHead.header.chain} (${
      quote(chainHead.header.goal, 60)
    }): ${why}`,
  }];
}

async function checkLog(path: string): Promise<Finding[]> {
  const log = await readLog(path);
  const damage = damageReport(log);
  const findings: Finding[] = [];
  if (damage) {
    findings.push({
      level: "problem",
      text: `reads have ${damage}`,
      fix: "the other lines are intact; mend or delete that line in an editor",
    });
  }
  for (const text of doublingReport(log)) {
    findings.push({
      level: "problem",
      text,
      fix: "both texts are intact; the next write to the chain makes the new number lasting",
    });
  }
  if (!log.conversion && log.end < log.size) {
    findings.push({
      level: "note",
      text: `${path} ends in an unfinished write`,
      fix: "none needed: the next write saves it beside the log and cuts it",
    });
  }
  return findings;
}

async function checkLogs(workspace: Workspace): Promise<Finding[]> {
  const paths = (await workspace.paths(false)).filter((path) =>
    ignoringErrors(() => Deno.lstatSync(path))
  );
  const findings: Finding[] = [];
  for (const path of paths) {
    findings.push(...await checkLog(path).catch((error) => [problemOf(error, workspace.context)]));
  }
  return findings.length > 0
    ? findings
    : [{ level: "ok", text: `${plural(paths.length, "log")} in this project, none damaged` }];
}

function checkHook({ context }: Workspace): Finding[] {
  const error = lastHookError(context);
  if (!error || context.now().getTime() - Date.parse(error.at) > HOOK_ERROR_MS) return [];
  return [{
    level: "note",
    text: `the hook's last error, at ${minuteOf(error.at)}: ${error.message}`,
    fix:
      "`think resume` prints what the hook could not; a transcript that cannot be read costs only the work so far",
  }];
}

async function checkTranscript({ places, session }: Workspace): Promise<Finding[]> {
  if (!readsTranscripts(places)) {
    return [{
      level: "ok",
      text: "transcripts are not read; `think setup --transcript` turns that on",
    }];
  }
  const path = transcriptOf(places, session.key);
  if (path === undefined) return [];
  const [fault] = (await readWork({ earlier: [], own: path }, places.checkout)).faults;
  return [
    fault
      ? {
        level: "note",
        text: fault,
        fix:
          "the brief comes without the work so far; `think resume --transcript PATH` names another file",
      }
      : { level: "ok", text: `this session's transcript can be read: ${path}` },
  ];
}

async function checkSessions(workspace: Workspace): Promise<Finding[]> {
  if (!readsTranscripts(workspace.places)) return [];
  const { sessions, deletions } = await countSessions(workspace);
  const warnings = deletions.map((deletion): Finding => ({
    level: "note",
    text: deletionLine(deletion),
    fix:
      `raise ${deletion.setting} in the host's settings.json, since recall forgets what is deleted`,
  }));
  return [{ level: "ok", text: sessionCountLine(sessions) }, ...warnings];
}

function checkPath(context: CommandContext): Finding[] {
  return isOnPath(context) ? [] : [{
    level: "note",
    text: "`think` is not on PATH, and the skill calls it by name",
    fix: "add its folder to PATH",
  }];
}

export async function runDoctor(
  workspace: Workspace,
  context: CommandContext,
): Promise<{ text: string; exitCode: number }> {
  const checks = [
    () => checkStore(workspace),
    () => checkCurrent(workspace),
    () => checkLogs(workspace),
    ...HOST_SETUPS.map((host) => () => checkHost(workspace, context, host)),
    () => checkHook(workspace),
    () => checkTranscript(workspace),
    () => checkSessions(workspace),
    () => checkPath(context),
  ];
  const findings: Finding[] = [];
  for (const check of checks) {
    try {
      findings.push(...await check());
    } catch (error) {
      findings.push(problemOf(error, workspace.context));
    }
  }
  const lines = findings.flatMap((
    { level, text, fix },
  ) => [`${level.padEnd(7)}  ${oneLine(text)}`, ...fix ? [`         fix: ${oneLine(fix)}`] : []]);
  return {
    text: asLines([`think ${VERSION} (${context.runtime})`, ...lines]),
    exitCode: findings.some(({ level }) => level === "problem") ? 1 : 0,
  };
}
