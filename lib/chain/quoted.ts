/** Links from a step to what was said in a past session. */

import type { Step } from "../log/event.ts";
import { LINK_VERBS, type LinkVerb } from "./outward.ts";

export const QUOTATION_REFERENCE = /^[\da-f]{6}@[\da-f]{6}$/;

export interface QuotationLink {
  verb: LinkVerb;
  reference: string;
  /** The whole id of the message, if it is long enough to be known by that in a copy of its session. */
  message?: string;
}

/** They are stored as one text, which every release of this format can carry along. */
export function formatQuoted(links: readonly QuotationLink[]): string | undefined {
  return links.map(({ verb, reference, message = "" }) => `${verb}:${reference}:${message}`).join(
    " ",
  ) || undefined;
}

export function quotedBy({ quoted = "" }: Pick<Step, "quoted">): QuotationLink[] {
  return quoted.split(" ").flatMap((text) => {
    const [word, reference = "", message] = text.split(":");
    const verb = LINK_VERBS.find((known) => known === word);
    return verb && QUOTATION_REFERENCE.test(reference)
      ? { verb, reference, message: message || undefined }
      : [];
  });
}
