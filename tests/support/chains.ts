/** Chains built in memory, for tests that need many or large ones. */
import * as fc from "fast-check";
import { ThinkError } from "../../lib/base/error.ts";
import { renderBrief } from "../../lib/brief/brief.ts";
import { decideRetraction, decideStep } from "../../lib/chain/decide.ts";
import { emptyChain, extendChain } from "../../lib/chain/fold.ts";
import { needsRecount, settleHead } from "../../lib/chain/recount.ts";
import { standingOf } from "../../lib/chain/standing.ts";
import { chainView } from "../../lib/chain/view.ts";
import { SHELL_WORDING } from "../../lib/cli/wording.ts";
import { bareHeader } from "../../lib/log/event.ts";
import { KINDS } from "../../lib/log/kinds.ts";
import { encodeLog } from "../../lib/store/writer.ts";
import { decideCompletion, decideReopening, decideThought } from "../../lib/tree/decide.ts";

export const AT = "2026-03-04T14:05:00.000Z";

/** Seeded, so that a failure comes back on every run. */
export const check = (property, numRuns = 200, seed = 20260304) =>
  fc.assert(property, { seed, numRuns });

export const briefOf = ({ view }, budget = 8000, more = {}) =>
  renderBrief({ view }, { budget, wording: SHELL_WORDING, ...more });

export class Builder {
  events = [];

  writer = { by: "unidentified" };

  constructor(goal = "A goal", at = AT) {
    this.at = at;
    this.chain = emptyChain(bareHeader(at, goal, "bcdfgh"));
  }

  take(intent) {
    const uid = `${this.writer.by} ${this.events.length}`;
    const event = extendChain(this.chain, intent, { at: this.at, uid, ...this.writer });
    if (needsRecount(event)) settleHead(this.chain, event);
    this.events.push(event);
    return this;
  }

  step(text, links = {}) {
    return this.take(decideStep(this.chain, { text, ...links }));
  }

  retract(step) {
    return this.take(decideRetraction(this.chain, step));
  }

  thought(text, options = {}) {
    return this.take(decideThought(this.chain.tree, { text, ...options }));
  }

  /** Plays moves from `moves`. Their numbers wrap around, and those that are refused are passed over. */
  play(moves) {
    for (const move of moves) {
      const step = (n) => n === undefined ? undefined : n % Math.max(1, this.chain.lastStep) + 1;
      const steps = (list) => list && [...new Set(list.map(step))];
      const thought = (n) =>
        n === undefined
          ? undefined
          : [...this.chain.tree.byId.keys()][n % this.chain.tree.byId.size];
      try {
        if (move.type === "retract") {
          this.retract(step(move.target));
        } else if (move.type === "thought") {
          this.thought(move.text, { ...move, parentId: thought(move.parent) });
        } else if (move.type === "complete") {
          this.take(
            decideCompletion(this.chain.tree, thought(move.target) ?? "", move.outcome),
          );
        } else if (move.type === "reopen") {
          this.take(decideReopening(this.chain.tree, thought(move.target) ?? ""));
        } else {
          const { text, kind, branch, total, done } = move;
          const links = {
            revises: step(move.revises),
            refutes: move.revises === undefined ? undefined : move.refutes,
            amends: step(move.amends),
            recaps: move.recaps?.map(step).sort((a, b) => a - b).join("-"),
            because: steps(move.because),
            confirms: steps(move.confirms),
            answers: steps(move.answers),
          };
          this.step(text, {
            kind,
            branch,
            total,
            done,
            ...links,
            branchFrom: step(move.branchFrom),
            on: thought(move.on),
          });
        }
      } catch (error) {
        if (!(error instanceof ThinkError)) throw error;
      }
    }
    return this;
  }

  get view() {
    return chainView(standingOf(this.chain), { ...this.writer, activeSince: "" });
  }

  get bytes() {
    return encodeLog("test", this.chain.header, this.events);
  }
}

const sometimes = (arbitrary, oneIn = 4) =>
  fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });

const WORDS = [
  "pool",
  "cache.",
  "延迟",
  "задержка",
  "تأخير",
  "हिन्दी",
  "👩‍👩‍👧",
  "🇩🇪",
  "e\u0301",
  "\n",
  "`x`",
  '"',
  "#3",
  "\x1b[2J",
];

export const anyScript = fc.array(fc.constantFrom(...WORDS), { maxLength: 120, size: "max" })
  .chain((words) => fc.constantFrom(" ", "").map((gap) => `x${words.join(gap)}`.trim()));

export function treeMoves(text = fc.constant("thought")) {
  return [
    {
      weight: 4,
      arbitrary: fc.record({
        type: fc.constant("thought"),
        text,
        parent: fc.option(fc.nat(), { nil: undefined }),
        complete: sometimes(fc.constant(true)),
        deeper: fc.boolean(),
      }),
    },
    {
      weight: 2,
      arbitrary: fc.record({
        type: fc.constant("complete"),
        target: fc.nat(),
        outcome: sometimes(text, 2),
      }),
    },
    { weight: 1, arbitrary: fc.record({ type: fc.constant("reopen"), target: fc.nat() }) },
  ];
}

export function moves(text = fc.constant("text"), maxLength = 40) {
  const list = fc.array(fc.nat(), { minLength: 1, maxLength: 3 });
  const step = fc.record({
    type: fc.constant("step"),
    text,
    kind: sometimes(fc.constantFrom(...KINDS), 2),
    revises: sometimes(fc.nat()),
    refutes: sometimes(fc.constant(true), 3),
    amends: sometimes(fc.nat(), 10),
    recaps: sometimes(fc.tuple(fc.nat(), fc.nat()), 12),
    because: sometimes(list, 2),
    confirms: sometimes(list, 8),
    answers: sometimes(list, 10),
    branch: sometimes(fc.constantFrom("a", "__proto__", "分支"), 6),
    branchFrom: sometimes(fc.nat(), 6),
    on: sometimes(fc.nat(), 8),
    total: sometimes(fc.integer({ min: 1, max: 50 }), 10),
    done: sometimes(fc.constant(true), 12),
  });
  const retract = fc.record({ type: fc.constant("retract"), target: fc.nat() });
  return fc.array(
    fc.oneof(
      { weight: 24, arbitrary: step },
      { weight: 2, arbitrary: retract },
      ...treeMoves(text),
    ),
    { maxLength, size: "max" },
  );
}
