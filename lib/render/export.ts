/** The formats of `export`. */
import { digest } from "../base/hash.ts";
import { jsonLine } from "../base/text/safe.ts";
import type { ChainView } from "../chain/view.ts";
import { type Event, FORMAT_VERSION } from "../log/event.ts";
import { identified, portable } from "../log/identity.ts";
import { renderPage } from "./html/page.ts";
import { chainJson } from "./json.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderMermaid } from "./mermaid.ts";

/** `show --json`, and the log that `import` reads. What ties the log to this machine stays behind. */
function renderJson(view: ChainView, events: readonly Event[]): string {
  const header = {
    ...view.chain.header,
    version: FORMAT_VERSION,
    project: undefined,
    treeIn: undefined,
  };
  const log = [header, ...identified(events).map(portable)];
  return jsonLine({
    format: "think-export",
    version: FORMAT_VERSION,
    ...chainJson(view),
    log,
    logDigest: digest(JSON.stringify(log)),
  });
}

export function renderExport(
  format: string,
  view: ChainView,
  events: readonly Event[],
): string | Promise<string> {
  if (format === "json") return renderJson(view, events);
  if (format === "html") return renderPage(view);
  return format === "mermaid" ? renderMermaid(view) : renderMarkdown(view);
}
