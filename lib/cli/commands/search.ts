import { usageError } from "../../base/error.ts";
import { asLines, jsonLine, nameOf, oneLine } from "../../base/text/safe.ts";
import { plural } from "../../base/text/wording.ts";
import { isoTime } from "../../base/time.ts";
import type { Chain } from "../../chain/chain.ts";
import { standingOf } from "../../chain/standing.ts";
import {
  isVoid,
  needsSecondLook,
  stateOf,
  type Status,
  type StepState,
  stepStatus,
} from "../../chain/status.ts";
import { chainView } from "../../chain/view.ts";
import { readChain } from "../../operations/read_chain.ts";
import { quotesIn, stepsByProposal } from "../../learn/proposals.ts";
import { chainAt } from "../../operations/proposals.ts";
import { proposalsPath, rulesPath } from "../../operations/rules.ts";
import { kindOfStep, type NoteKind } from "../../recall/notes.ts";
import {
  excerptOf,
  findMatches,
  holdsWords,
  type Match,
  searchWords,
} from "../../recall/find_words.ts";
import { standingRules } from "../../rules/rules.ts";
import { lastWrittenFirst, readEach } from "../../store/catalog.ts";
import type { Workspace } from "../../store/workspace.ts";
import { defineCommand, JSON_FLAG, SELECTION } from "./command.ts";

const DEFAULT_LIMIT = 30;

interface Hit extends Match {
  chain: string;
  kind?: NoteKind;
  at: string;
  state?: StepState;
  revisedBy?: number;
  ruledOutBy?: number;
  status?: Status;
}

interface Found {
  chain: Chain;
  matches: Match[];
}

/** The chains whose matches fill the limit, last written first. The rest can be forgotten. */
function keepLatest(found: readonly Found[], limit: number): Found[] {
  let room = limit;
  return found.toSorted((a, b) => lastWrittenFirst(a.chain, b.chain)).flatMap(
    ({ chain, matches }) => {
      const kept = matches.slice(0, room);
      room -= kept.length;
      return kept.length > 0 ? [{ chain, matches: kept }] : [];
    },
  );
}

function statusWords({ status = "live", revisedBy, ruledOutBy }: Hit): string | undefined {
  if (needsSecondLook(status)) return status;
  const by = revisedBy ?? ruledOutBy;
  return by ? `${status} by #${by}` : isVoid(status) ? status : undefined;
}

function hitsOf({ chain, matches }: Found, words: readonly string[]): Hit[] {
  const view = chainView(standingOf(chain));
  return matches.map(({ step, thought, text }) => ({
    chain: chain.header.chain,
    step,
    thought,
    kind: step ? kindOfStep(chain.steps[step] ?? {}) : undefined,
    at: chain.steps[step ?? 0]?.at ?? isoTime(chain.tree.byId.get(thought ?? "")?.createdAt) ??
      chain.header.at,
    text: excerptOf(text, words),
    state: step === undefined ? undefined : stateOf(view, step),
    revisedBy: view.standing.revisedBy.get(step ?? 0),
    ruledOutBy: view.standing.abandoned.get(step ?? 0),
    status: step === undefined ? undefined : stepStatus(view, step).status,
  }));
}

function hitLine(hit: Hit): string {
  const { chain, step, thought, kind, at, text } = hit;
  const place = step ? `#${step}` : thought === undefined ? "goal" : nameOf(thought);

  return `${chain} ${place} [${
    [kind, statusWords(hit), at.slice(0, 10)].filter(Boolean).join("; ")
  }]: ${oneLine(text)}`;
}

/** Dropped and rejected ones too, since this is how a secret is found. */
async function ruleLines({ places }: Workspace, words: readonly string[]): Promise<string[]> {
  const [rules, proposals] = await Promise.all(
    [rulesPath(places), proposalsPath(places)].map((path) => chainAt(path).catch(() => undefined)),
  );
  const standing = new Set(rules && standingRules(rules).map(({ step }) => step));
  const inRules = (rules ? findMatches(rules, words) : []).flatMap(({ step, text }) => {
    const state = standing.has(step ?? 0) ? "standing" : "no longer a rule";
    return step ? `rule:${step} [${state}]: ${oneLine(excerptOf(text, words))}` : [];
  });
  const inProposals = [...proposals ? stepsByProposal(proposals) : []].flatMap(
    ([number, steps]) => {
      const text = steps.flatMap((step) => [step, ...quotesIn(step)]).map(({ text }) => text)
        .findLast((text) => holdsWords(text, words));
      return text ? `suggestion:${number}: ${oneLine(excerptOf(text, words))}` : [];
    },
  );
  return [...inRules, ...inProposals];
}

export const search = defineCommand({
  name: "search",
  summary: "Find words in this project's goals, steps, thoughts and rules",
  details: "Every word must match, in any letter case. The latest hits come first.",
  params: {
    words: {
      type: "texts",
      positional: true,
      required: true,
      value: "WORDS",
      help: "What to look for",
    },
    all: { type: "switch", help: "Search every project" },
    limit: {
      type: "number",
      value: "N",
      help: `The most hits to print: ${DEFAULT_LIMIT} unless given`,
    },
    json: JSON_FLAG,
    ...SELECTION,
  },
  examples: ["think search pool", "think search --all connection pool --json"],
  async run(input, workspace, { notice }) {
    const words = searchWords(input.words);
    if (words.length === 0) {
      throw usageError("there are no words to search for", "write `think search WORDS`");
    }
    const named = (input.chain ?? input.file) === undefined
      ? undefined
      : await workspace.pinned(input);
    const logs = named
      ? [await readChain(workspace, named.path)]
      : readEach(await workspace.paths(input.all), (path) => readChain(workspace, path), notice);
    const limit = input.limit ?? DEFAULT_LIMIT;
    let found: Found[] = [];
    let total = 0;
    for await (const { chain } of logs) {
      const matches = findMatches(chain, words);
      total += matches.length;
      if (matches.length > 0) found = keepLatest([...found, { chain, matches }], limit);
    }
    const hits = found.flatMap((one) => hitsOf(one, words));
    if (total > hits.length) {
      notice(`showing ${hits.length} of ${plural(total, "hit")}; add a word, or raise --limit`);
    }
    // The JSON has only chains.
    const inRules = named ? [] : await ruleLines(workspace, words);
    if (input.json) return jsonLine(hits);
    if (total + inRules.length === 0) {
      notice(
        `no match${input.all || named ? "" : " in this project; --all searches every project"}; ` +
          "`think recall QUESTION` needs only some of the words",
      );
    }
    return asLines([...hits.map(hitLine), ...inRules]);
  },
});
