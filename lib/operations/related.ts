/** The `related` of an acknowledgement. The write has been made, so nothing here may fail it. */
import type { Step } from "../log/event.ts";
import { Workspace } from "../store/workspace.ts";
import type { OfferRequest } from "./offers.ts";

/** Only these kinds pay for the look-up. */
function mayRepeatDeadEnd({ kind }: Pick<Step, "kind">): boolean {
  return kind === "hypothesis" || kind === "decision";
}

export async function relatedTo(
  workspace: Workspace,
  request: OfferRequest,
): Promise<string | undefined> {
  try {
    const quiet = new Workspace({ ...workspace.context, notice: () => {} });
    return await (await import("./offers.ts")).offerRelated(quiet, request);
  } catch {
    return undefined;
  }
}

export function relatedToStep(
  workspace: Workspace,
  path: string,
  step: Step | undefined,
): Promise<string | undefined> | undefined {
  return step && mayRepeatDeadEnd(step)
    ? relatedTo(workspace, { query: step.text, said: "step", path, step })
    : undefined;
}
