/** Another copy's step numbers, branch names and thought ids, as they are in ours. */
import type { Chain } from "../chain/chain.ts";
import { translateMentions } from "../chain/mentions.ts";
import type { Event, EventOf, Intent, NewThought, Step } from "../log/event.ts";
import { asRanges, formatRanges, numbersIn, rangesIn } from "../log/ranges.ts";
import { freeOutlineId } from "../tree/decide.ts";
import { applyToTree } from "../tree/fold.ts";

function unusedName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}-${count}`;
  return free;
}

export class Translation {
  readonly #steps = new Map<number, number>();
  readonly #branches = new Map<string, string>();
  readonly #thoughts = new Map<string, string>();
  /** What the new events had to be given, by what they had. */
  readonly renumbered = new Map<string, number | string>();

  /** `chain` is ours, and must have each translated event added before the next is translated. */
  constructor(readonly chain: Chain) {}

  /** Learns from an event that both copies have. */
  learn(theirs: Event, ours: Event): void {
    if (theirs.type === "step" && ours.type === "step") {
      this.#steps.set(theirs.step, ours.step);
      if (theirs.branch && ours.branch) this.#branches.set(theirs.branch, ours.branch);
    } else if (theirs.type === "thoughts" && ours.type === "thoughts") {
      theirs.thoughts.forEach(({ id }, index) =>
        this.#thoughts.set(id, ours.thoughts[index]?.id ?? id)
      );
    }
  }

  /** A step that their copy lost keeps its number, unless that is another step's in ours. */
  #step(number: number | undefined): number | undefined {
    if (number === undefined) return undefined;
    return this.#steps.get(number) ?? (this.chain.steps[number] ? undefined : number);
  }

  mentions(theirs: Event): string | undefined {
    return translateMentions(theirs, (number) => this.#steps.get(number));
  }

  #stepList(numbers: readonly number[] | undefined): number[] | undefined {
    return numbers?.flatMap((number) => this.#step(number) ?? []);
  }

  #thought(id: string): string {
    return this.#thoughts.get(id) ?? id;
  }

  /** Two branches that were opened apart stay apart, though they have one name. */
  #branch(name: string): string {
    const known = this.#branches.get(name);
    if (known !== undefined) return known;
    const free = unusedName(name, (other) => this.chain.branches.has(other));
    if (free !== name) this.renumbered.set(`branch ${name}`, free);
    this.#branches.set(name, free);
    return free;
  }

  step(theirs: Step, number: number): Intent<"step"> {
    const recapped =
      this.#stepList(theirs.recaps ? numbersIn(rangesIn(theirs.recaps), theirs.step - 1) : []) ??
        [];
    const translated = {
      ...theirs,
      branch: theirs.branch && this.#branch(theirs.branch),
      branchFrom: this.#step(theirs.branchFrom),
      revises: this.#step(theirs.revises),
      amends: this.#step(theirs.amends),
      because: this.#stepList(theirs.because),
      confirms: this.#stepList(theirs.confirms),
      answers: this.#stepList(theirs.answers),
      recaps: formatRanges(asRanges(recapped.sort((a, b) => a - b))) || undefined,
      rechecked: theirs.rechecked?.flatMap(({ step, evidence }) =>
        this.#stepList([step])?.map((step) => ({ step, evidence })) ?? []
      ),
      on: theirs.on && this.#thought(theirs.on),
      number: number === theirs.step ? theirs.number : undefined,
    };
    if (!this.#steps.has(theirs.step)) this.#steps.set(theirs.step, number);
    if (number !== theirs.step) this.renumbered.set(String(theirs.step), number);
    return translated;
  }

  /** It goes into the tree at once, so that its siblings and its own parts see its id taken. */
  #place(theirs: NewThought, event: EventOf<"thoughts">): NewThought {
    const { tree } = this.chain;
    const parent = theirs.parent && this.#thought(theirs.parent);
    const stem = theirs.parent === undefined ? "t" : `${theirs.parent}.`;
    const isOutlineId = theirs.id.startsWith(stem) && /^\d+$/.test(theirs.id.slice(stem.length));
    const id = isOutlineId && (parent !== theirs.parent || tree.byId.has(theirs.id))
      ? freeOutlineId(tree, tree.byId.get(parent ?? ""))
      : unusedName(theirs.id, (other) => tree.byId.has(other));
    this.#thoughts.set(theirs.id, id);
    if (id !== theirs.id) this.renumbered.set(theirs.id, id);
    const placed = { ...theirs, id, parent };
    applyToTree(tree, { ...event, thoughts: [placed] });
    return placed;
  }

  /** `undefined` if what it is about is in neither copy. */
  other(theirs: Exclude<Event, Step>): Intent | undefined {
    if (theirs.type === "thoughts") {
      return { ...theirs, thoughts: theirs.thoughts.map((added) => this.#place(added, theirs)) };
    }
    if (theirs.type !== "retract") return { ...theirs, id: this.#thought(theirs.id) };
    const target = this.#step(theirs.target);
    return target === undefined ? undefined : { ...theirs, target };
  }
}
