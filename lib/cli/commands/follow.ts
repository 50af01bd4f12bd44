/** `show --follow`: watching an agent think. */
import { viewOf } from "../../operations/read_chain.ts";
import type { Output } from "../../platform/context.ts";
import { chainText, eventText, type TextStyle } from "../../render/text.ts";
import { unlessAbsent } from "../../store/log_file.ts";
import { type LoadedLog, type LogMemory, readLog } from "../../store/reader.ts";
import type { Workspace } from "../../store/workspace.ts";

/** Polling survives the file being replaced, and costs a `stat` while nothing happens. */
const POLL_MS = 200;

/** Prints what is added to a log that has been shown. Returns only when the chain is removed, or nobody reads on. */
export async function follow(
  workspace: Workspace,
  shown: LoadedLog,
  style: TextStyle,
  branch: string | undefined,
  stdout: Output,
): Promise<string> {
  const memory: LogMemory = new Map();
  let chainId = shown.chain.header.chain;
  let seen = shown.events.length;
  while (!stdout.isClosed) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const log = await unlessAbsent(readLog(shown.path, memory));
    if (!log) return style.paint("quiet", `Chain ${chainId} was removed.`) + "\n";
    if (log.chain.header.chain !== chainId) {
      stdout.write(chainText(viewOf(workspace, log), style) + "\n");
    } else if (log.events.length > seen) {
      const view = viewOf(workspace, log);
      const events = log.events.slice(seen).filter((event) =>
        branch === undefined || event.type !== "step" || (event.branch ?? "main") === branch
      );
      stdout.write(events.map((event) => eventText(view, event, style)).join(""));
    }
    chainId = log.chain.header.chain;
    seen = log.events.length;
  }
  return "";
}
