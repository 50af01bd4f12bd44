/** Events to state. It judges nothing: every log that was ever valid must replay. */
import type { Event, EventOf, EventType, Header, Intent, Signature, Step } from "../log/event.ts";
import { inAgreedOrder } from "../log/identity.ts";
import { type Kind, kindOfLabel, kindOfRefutation } from "../log/kinds.ts";
import { isSameHolder } from "../tree/claims.ts";
import { applyToTree, renewClaims } from "../tree/fold.ts";
import { emptyTree } from "../tree/tree.ts";
import type { Chain } from "./chain.ts";
import { chainHeadAfter, eventAfter } from "./head.ts";
import { withMentionsRenumbered } from "./mentions.ts";
import { shownKind } from "./shown_kind.ts";

/** A correction of one of these is still one, or it would drop out of the brief unannounced. */
const LASTING_KINDS: readonly (Kind | undefined)[] = ["constraint", "dead-end", "decision"];

export function emptyChain(header: Header): Chain {
  return {
    ...chainHeadAfter(header, undefined),
    steps: [undefined],
    retracted: new Map(),
    branches: new Map(),
    tree: emptyTree(),
    undoings: [],
  };
}

/** A revision with what it takes over from the step that it replaces. */
function inheriting(step: Step, revised: Step | undefined): Step {
  const on = step.on ?? revised?.on;
  if (step.refutes) return { ...step, on };
  if (step.kind === "dead-end") {
    return { ...step, on, refutes: true, kind: kindOfRefutation(kindOfLabel(step.text)) };
  }
  return {
    ...step,
    on,
    kind: step.kind ??
      (LASTING_KINDS.includes(revised && shownKind(revised)) ? revised?.kind : undefined),
    recaps: step.recaps ?? revised?.recaps,
    amends: step.amends ?? revised?.amends,
  };
}

function addStep(chain: Chain, event: Step): void {
  const step = event.revises === undefined ? event : inheriting(event, chain.steps[event.revises]);
  chain.steps[step.step] = step;
  if (chain.agreed) chain.agreed.places[step.step] = chain.agreed.steps.push(step);
  if (step.branch === undefined) return;
  const branch = chain.branches.get(step.branch);
  if (branch) branch.push(step);
  else chain.branches.set(step.branch, [step]);
}

function noteUndoing({ tree, undoings }: Chain, event: Event): void {
  if (event.type === "retract") undoings.push({ event });
  if (event.type !== "claim" && event.type !== "complete" && event.type !== "release") return;
  const thought = tree.byId.get(event.id);
  const claim = thought && tree.claims.get(thought);
  if (claim && !isSameHolder(claim, event)) undoings.push({ event, claim });
}

/** Changes the chain in place, so that a server can keep one up to date a line at a time. */
export function applyEvent(chain: Chain, stored: Event): void {
  const event = stored.mentions ? withMentionsRenumbered(stored) : stored;
  noteUndoing(chain, event);
  if (event.type === "step") addStep(chain, event);
  else if (event.type !== "retract") applyToTree(chain.tree, event);
  else chain.retracted.set(event.target, chain.agreed?.steps.length ?? event.step);
  if (chain.tree.claims.size > 0) renewClaims(chain.tree, event);
  chain.lastStep = Math.max(event.step, chain.steps.length - 1);
  chain.updatedAt = event.latestAt ?? event.at;
  chain.head = event.head ?? {};
}

export function fold(header: Header, events: readonly Event[]): Chain {
  const chain = emptyChain(header);
  const isMerged = events.some(({ seq }) => seq !== undefined);
  if (isMerged) chain.agreed = { steps: [], places: [] };
  for (const event of isMerged ? inAgreedOrder(events) : events) applyEvent(chain, event);
  const chainHead = chainHeadAfter(header, events.at(-1));
  return Object.assign(chain, chainHead, {
    lastStep: Math.max(chainHead.lastStep, chain.steps.length - 1),
  });
}

/** Adds what was decided to the chain, and returns its event. */
export function extendChain<Type extends EventType>(
  chain: Chain,
  intent: Intent<Type>,
  signature: Signature,
): EventOf<Type> {
  const event = eventAfter(chain, intent, signature);
  applyEvent(chain, event);
  return event;
}
