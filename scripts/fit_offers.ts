/**
 * `deno task fit-offers FOLDER`: fits the weights of unasked offers, and writes lib/recall/offer_weights.ts.
 *
 * FOLDER holds a project's Claude Code sessions, as `ID.jsonl` or in `sessions.tar.gz`, and `labels.json`,
 * whose `prompts` are `{session, lines}`. Those real prompts should get no offer. The prompts that
 * should are in bench/offers/notes.jsonl, or in FOLDER's own `notes.jsonl`: each proposes a dead end again.
 */

import { fieldsOf, textIn } from "../lib/hosts/records.ts";
import { join, resolve } from "../lib/platform/path.ts";
import { Comparison, type Features } from "../lib/recall/features.ts";
import { type Candidate, Scan, type Segment, segmentOf } from "../lib/recall/index.ts";
import type { Note } from "../lib/recall/notes.ts";
import { OFFER_WEIGHTS } from "../lib/recall/offer_weights.ts";
import { Query } from "../lib/recall/query.ts";
import { isPasted, oddsOf } from "../lib/recall/relevance.ts";
import { ownWords } from "../lib/session/user_words.ts";
import { exists } from "../lib/store/files.ts";
import { recordsOnLine } from "../lib/transcripts/lines.ts";
import { mustRun, ROOT, script } from "./shell.ts";

interface NotedChain {
  goal: string;
  steps: { kind: string; text: string }[];
  proposals: { step: number; prompt: string }[];
}

/** One prompt against one project: the features of each note that it should, or should not, bring up. */
interface Trial {
  notes: Features[];
  isWanted: boolean;
  isSmall: boolean;
  /** Which half of the data it is in. */
  half: number;
}

const WEIGHTS_FILE = join(ROOT, "lib/recall/offer_weights.ts");
/** The share of real prompts that may get an offer. */
const MOST_SPOKEN = 0.03;
/** A young project has few notes, and shares its words by luck less often. */
const SMALL_PROJECTS = [1, 4, 12];
const [ROUNDS, RATE, SHRINKAGE] = [3000, 0.3, 0.002];

async function realPrompts(folder: string): Promise<string[]> {
  const { prompts }: { prompts: { session: string; lines: number[] }[] } = JSON.parse(
    Deno.readTextFileSync(join(folder, "labels.json")),
  );
  const unpacked = Deno.makeTempDirSync();
  try {
    const archive = join(folder, "sessions.tar.gz");
    if (exists(archive)) await mustRun("tar", ["-xzf", archive, "-C", unpacked]);
    return prompts.flatMap(({ session, lines }) => {
      const all = Deno.readTextFileSync(
        join(exists(archive) ? unpacked : folder, `${session}.jsonl`),
      ).split("\n");
      return lines.map((line) =>
        textIn(fieldsOf(recordsOnLine(all[line - 1] ?? "")[0]?.message).content)
      );
    });
  } finally {
    Deno.removeSync(unpacked, { recursive: true });
  }
}

function segmentFor({ goal, steps }: NotedChain): Segment {
  const notes = steps.map(({ kind, text }): Note => ({
    role: kind === "dead-end" ? "dead end" : "finding",
    at: "",
    text,
  }));
  return segmentOf([{ role: "goal", at: "", text: goal }, ...notes]);
}

function deadEndsFor(
  prompt: string,
  segments: readonly Segment[],
  isMeant: (note: Candidate) => boolean,
): Features[] {
  const text = ownWords(prompt) ?? "";
  if (isPasted(text)) return [];
  const query = new Query(text);
  const scanned = new Scan(segments, query.terms);
  const comparison = new Comparison(query, scanned);
  return scanned.shortlist(
    comparison.weights,
    40,
    (weight, role) => role === "dead end" ? weight : 0,
  )
    .filter(isMeant).flatMap((note) => comparison.featuresOf(note, true) ?? []);
}

function trialsOf(chains: readonly NotedChain[], prompts: readonly string[]): Trial[] {
  const segments = chains.map(segmentFor);
  const project = (first: number, size: number): Segment[] =>
    [...segments.slice(first), ...segments.slice(0, first)].slice(0, size);
  return [...SMALL_PROJECTS, segments.length].flatMap((size) => {
    const isSmall = size < segments.length;
    const wanted = chains.flatMap(({ proposals }, index) =>
      proposals.map(({ step, prompt }) => ({
        notes: deadEndsFor(prompt, project(index, size), ({ chain, place }) =>
          chain === 0 && place === step),
        isWanted: true,
        isSmall,
        half: index % 2,
      }))
    );
    const unwanted = prompts.map((prompt, index) => ({
      notes: deadEndsFor(prompt, project(index * 7 % segments.length, size), () => true),
      isWanted: false,
      isSmall,
      half: Number(index >= prompts.length / 2),
    }));
    return [...wanted, ...unwanted];
  });
}

interface Model {
  weights: Features;
  base: number;
}

function bestOdds({ notes }: Trial, { weights, base }: Model): number {
  return Math.max(...notes.map((features) => oddsOf(features, weights, base)));
}

/** Logistic regression on each trial's likeliest note, and then the bar. */
function fit(trials: readonly Trial[]): Model {
  const names = Object.keys(OFFER_WEIGHTS) as (keyof Features)[];
  const model = { weights: { ...OFFER_WEIGHTS }, base: 0 };
  for (const name of names) model.weights[name] = 0;
  const usable = trials.filter(({ notes }) => notes.length > 0);
  for (let round = 0; round < ROUNDS; round++) {
    const frozen = { weights: { ...model.weights }, base: model.base };
    for (const trial of usable) {
      const odds = trial.notes.map((features) => oddsOf(features, frozen.weights, frozen.base));
      const best = Math.max(...odds);
      const step = RATE * (Number(trial.isWanted) - 1 / (1 + Math.exp(-best))) / usable.length;
      model.base += step;
      for (const name of names) {
        model.weights[name] += step * (trial.notes[odds.indexOf(best)]?.[name] ?? 0);
      }
    }
    for (const name of names) model.weights[name] *= 1 - RATE * SHRINKAGE;
  }
  const real = trials.filter(({ isWanted, isSmall }) => !isWanted && !isSmall).map((trial) =>
    bestOdds(trial, model)
  ).sort((a, b) => b - a);
  return { ...model, base: model.base - (real[Math.floor(real.length * MOST_SPOKEN)] ?? 0) - 0.01 };
}

function rates(trials: readonly Trial[], modelFor: (trial: Trial) => Model): string {
  return [
    ...Map.groupBy(
      trials,
      ({ isWanted, isSmall }) =>
        `${isWanted ? "proposals found" : "real prompts with an offer"}, ${
          isSmall ? "small projects" : "whole project"
        }`,
    ),
  ]
    .map(([name, group]) =>
      `  ${name}: ${
        group.filter((trial) => bestOdds(trial, modelFor(trial)) > 0).length
      } of ${group.length}`
    ).join("\n");
}

await script(async () => {
  const [given] = Deno.args;
  if (!given) throw new Error("Usage: deno task fit-offers FOLDER");
  const folder = resolve(Deno.env.get("INIT_CWD") ?? ".", given);
  const notes =
    [join(folder, "notes.jsonl"), join(ROOT, "bench/offers/notes.jsonl")].find(exists) ?? "";
  const trials = trialsOf(
    Deno.readTextFileSync(notes).trim().split("\n").map((line) => JSON.parse(line)),
    await realPrompts(folder),
  );
  const model = fit(trials);
  const [even, odd] = [0, 1].map((half) => fit(trials.filter((trial) => trial.half === half)));
  console.log(
    `Each half, with weights from the other:\n${
      rates(trials, ({ half }) => (half ? even : odd) ?? model)
    }`,
  );
  console.log(`All, with the weights written:\n${rates(trials, () => model)}`);
  const rows = Object.entries(model.weights).map(([name, weight]) =>
    `  ${name}: ${Number(weight.toFixed(2))},\n`
  );
  Deno.writeTextFileSync(
    WEIGHTS_FILE,
    `// \`deno task fit-offers\` writes this file.\nimport type { Features } from "./features.ts";\n\n/** The log-odds that each feature adds. */\nexport const OFFER_WEIGHTS: Features = {\n${
      rows.join("")
    }};\nexport const WITH_NO_FEATURE = ${model.base.toFixed(2)};\n`,
  );
});
