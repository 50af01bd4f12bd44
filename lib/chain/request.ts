/** A step as it is asked for, and the plain one that needs no look at the rest of the chain. */
import type { Intent } from "../log/event.ts";
import { kindOfLabel } from "../log/kinds.ts";
import type { ChainHead } from "./chain.ts";

/** Its text and names have been through `intake.ts`, and its kind is what the caller said it is. */
export type StepRequest = Omit<Intent<"step">, "type">;

/** What a request with none of these may be: judged and acknowledged from the log's head alone. */
const LINKS = [
  "branch",
  "branchFrom",
  "revises",
  "amends",
  "because",
  "confirms",
  "answers",
  "recaps",
  "on",
  "done",
  "outward",
  "quoted",
] as const;

export function isPlain(request: StepRequest): boolean {
  return LINKS.every((link) => request[link] === undefined);
}

export function decidePlainStep(chainHead: ChainHead, request: StepRequest): Intent<"step"> {
  return {
    type: "step",
    ...request,
    kind: request.kind ?? (request.recaps ? undefined : kindOfLabel(request.text)),
    number: request.number === chainHead.lastStep + 1 ? undefined : request.number,
  };
}
