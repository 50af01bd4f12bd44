/** Commands that failed, each with what was run next. That is where a trap in the environment shows. */

import { maskCredentials } from "../base/text/credentials.ts";
import { oneLine } from "../base/text/safe.ts";
import { cutEnd, cutMiddle } from "../base/text/shorten.ts";
import { type EventOfType, eventsOfType, type SessionEvent } from "./events.ts";
import { tellingLine } from "./output_lines.ts";
import { endsInSearch } from "./shell_commands.ts";

const BYTES = { command: 140, output: 180 };

function commandText(line: string): string {
  return `\`${cutMiddle(oneLine(maskCredentials(line).text), BYTES.command)}\``;
}

/** A failure that is followed by an edit is most likely the code's, and is left out. */
export function failuresIn(events: readonly SessionEvent[]): EventOfType<"failure">[] {
  const deeds = eventsOfType(events, "command", "edit").filter((deed) =>
    deed.type === "edit" || deed.outcome !== "running"
  );
  return deeds.flatMap((run, index) => {
    const next = deeds[index + 1];
    if (run.type !== "command" || next?.type !== "command") return [];
    if (typeof run.outcome !== "number" || run.outcome === 0 || endsInSearch(run.line)) return [];
    const said = cutEnd(tellingLine(maskCredentials(run.output).text, false) ?? "", BYTES.output);
    const again = next.line === run.line ? "the same" : commandText(next.line);
    const text = `${
      commandText(run.line)
    } exited ${run.outcome}: ${said} → next ${again}, exit ${next.outcome}`;
    return { type: "failure", text, at: run.at, from: run.from, to: next.to };
  });
}
