/** The rules, stated as plainly as possible and sharing no code with lib/. */

/** `steps[n - 1]` is step n, with its links and a `retracted` flag. */
export function naiveStates(steps) {
  const kept = steps.filter(({ retracted }) => !retracted);
  const isRevised = (n) => kept.some(({ revises }) => revises === n);
  const known = new Map();
  const undermines = (revision, n) => {
    const key = `${revision.step} ${n}`;
    if (!known.has(key)) {
      const isConfirmedSince = kept.some(({ step, confirms }) =>
        confirms?.includes(n) && step >= revision.step
      );
      const premises = (steps[n - 1].because ?? []).filter((premise) =>
        !steps[premise - 1].retracted
      );
      known.set(
        key,
        revision.step !== n && !isConfirmedSince &&
          premises.some((premise) =>
            revision.revises === premise || (!isRevised(premise) && undermines(revision, premise))
          ),
      );
    }
    return known.get(key);
  };
  return steps.map(({ step, retracted }) => {
    if (retracted) return "retracted";
    if (isRevised(step)) return "revised";
    return kept.some((revision) => revision.revises && undermines(revision, step))
      ? "stale"
      : "live";
  });
}

/** One chain. Each method returns whether the command should succeed. */
export class ModelChain {
  steps = [];
  thoughts = new Map();

  constructor(id, goal) {
    this.id = id;
    this.goal = goal;
  }

  #has = (n) => this.steps[n - 1]?.retracted === false;

  add(step) {
    const { revises, because = [], confirms = [], branch, branchFrom, on } = step;
    const kept = this.steps.filter(({ retracted }) => !retracted);
    if (![revises, ...because, ...confirms].every((n) => n === undefined || this.#has(n))) {
      return false;
    }
    if (confirms.some((n) => n === revises || kept.some((other) => other.revises === n))) {
      return false;
    }
    if (on !== undefined && !this.thoughts.has(on)) return false;
    const fork = kept.find((other) => branch !== undefined && other.branch === branch)?.fork;
    if (branch !== undefined && !(fork ? (branchFrom ?? fork) === fork : this.#has(branchFrom))) {
      return false;
    }
    this.steps.push({
      ...step,
      step: this.steps.length + 1,
      fork: fork ?? branchFrom,
      retracted: false,
    });
    return true;
  }

  retract(n) {
    return this.#has(n) && (this.steps[n - 1].retracted = true);
  }

  redact(n) {
    return n <= this.steps.length && Boolean(this.steps[n - 1].text = "[redacted]");
  }

  addThought(id, parentId, thought) {
    if (this.thoughts.has(id) || (parentId !== undefined && !this.thoughts.has(parentId))) {
      return false;
    }
    this.thoughts.set(id, { id, parentId: parentId ?? null, thought, isComplete: false });
    return true;
  }

  nextId(parentId) {
    const siblings = [...this.thoughts.values()].filter((other) =>
      other.parentId === (parentId ?? null)
    );
    return `${parentId === undefined ? "t" : `${parentId}.`}${siblings.length + 1}`;
  }

  setComplete(id, isComplete) {
    const thought = this.thoughts.get(id);
    if (!thought || (!isComplete && !thought.isComplete)) return false;
    thought.isComplete = isComplete;
    return true;
  }

  /** In the shape of `observed`. */
  get expected() {
    const states = naiveStates(this.steps);
    return {
      goal: this.goal,
      status: this.steps.findLast(({ retracted }) => !retracted)?.done ? "done" : "open",
      steps: this.steps.map(({ step, text, branch }, index) => [step, text, branch, states[index]]),
      thoughts: [...this.thoughts.values()].map((
        { id, parentId, thought, isComplete },
      ) => [id, parentId, thought, isComplete]).sort(),
    };
  }
}

export const flatten = (tree) =>
  tree.flatMap((thought) => [thought, ...flatten(thought.subThoughts)]);

export function observed({ goal, status, steps, tree }) {
  return {
    goal,
    status,
    steps: steps.map(({ step, text, branch, state }) => [step, text, branch, state]),
    thoughts: flatten(tree).map((
      { thoughtId, parentId, thought, isComplete },
    ) => [thoughtId, parentId, thought, isComplete]).sort(),
  };
}

/**
 * What any true brief must say of a chain, whatever its wording. `steps` are as they were asked for,
 * with a `retracted` flag. Each list holds step numbers.
 */
export function naiveDuties(steps) {
  const kept = steps.filter(({ retracted }) => !retracted);
  const at = (n) => steps[n - 1];
  const revisersOf = (n) => kept.filter(({ revises }) => revises === n);
  const stands = (n) => !at(n).retracted && revisersOf(n).length === 0;
  const isRefutation = (step) =>
    step.revises !== undefined && (step.refutes || step.kind === "dead-end");
  const kindOf = (step) => {
    if (step.kind || step.revises === undefined || step.refutes) return step.kind;
    const before = kindOf(at(step.revises));
    return ["constraint", "dead-end", "decision"].includes(before) ? before : undefined;
  };
  /** Whether the step, or a mere rewording of it, still stands. */
  const holds = (step) =>
    stands(step.step) ||
    revisersOf(step.step).every((revision) =>
      !revision.kind && !revision.refutes && holds(revision)
    );
  const rootOf = (step) =>
    step.revises === undefined || (isRefutation(step) && !step.retracted)
      ? step.step
      : rootOf(at(step.revises));
  const standing = kept.filter(({ step }) => stands(step));
  const isConfirmed = (n) => kept.some(({ confirms }) => confirms?.includes(n));
  const isRefuted = ({ step }) =>
    revisersOf(step).length > 0 && revisersOf(step).every(isRefutation);
  const numbers = (list) => list.map(({ step }) => step);
  return {
    constraints: numbers(standing.filter((step) => kindOf(step) === "constraint")),
    next: numbers(
      standing.filter(({ step, kind }) =>
        kind === "next" && !kept.some(({ answers }) => answers?.includes(step))
      ),
    ),
    ruledOut: numbers(kept.filter((claim) => {
      const [ruling, other] = revisersOf(claim.step);
      return ruling && !other && holds(ruling) &&
        (isRefutation(ruling) || (claim.kind === "hypothesis" && ruling.kind === "finding"));
    })),
    doubted: numbers([
      ...standing.filter((step) => {
        const rivals = standing.filter((other) => rootOf(other) === rootOf(step));
        return rivals.length > 1 && !rivals.some(({ step }) => isConfirmed(step));
      }),
      ...standing.filter(({ step }) => {
        const supports = kept.filter(({ confirms = [], answers = [] }) =>
          [...confirms, ...answers].includes(step)
        );
        return supports.length > 0 && supports.every(isRefuted);
      }),
      ...kept.filter(({ step }) =>
        revisersOf(step).length > 0 &&
        revisersOf(step).every((ruling) => isRefutation(ruling) && isRefuted(ruling))
      ),
    ]),
  };
}
