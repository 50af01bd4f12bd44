/** A file that holds a JSON tree instead of a log, as `FRACTAL_STORAGE_FILE` may. */
import { ThinkError } from "../base/error.ts";
import { jsonFault, parseJson } from "../base/json.ts";
import { decoderFor, decodeText } from "../base/text/decode.ts";
import { isTreeDocument, treeAsLog } from "../chain/tree_document.ts";
import { bareHeader } from "../log/event.ts";
import { chainIdOfPath, emptyLog, type Log, takeEvent } from "./codec.ts";
import { ignoringErrors } from "./files.ts";

function notALog(path: string, detail = ""): ThinkError {
  return new ThinkError(
    `${path} is not a think log${detail}`,
    { do: "importFile", path },
    "foreign",
  );
}

/** The tree as the log that it would become, with what converting it has to say. `[]` is empty. */
export function readTreeFile(
  bytes: Uint8Array,
  path: string,
  modified: Date | null,
): (Log & { conversion: string[] }) | undefined {
  const start = decoderFor(bytes).decode(bytes.subarray(0, 4096)).trimStart();
  const text = /^[[{]/.test(start) ? ignoringErrors(() => decodeText(bytes, path)) : undefined;
  const document = parseJson(text ?? "");
  if (document === undefined) {
    throw notALog(
      path,
      text?.includes('"thoughtId"') ? `, and not a tree either: ${jsonFault(text)}` : "",
    );
  }
  if (Array.isArray(document) && document.length === 0) return undefined;
  if (!isTreeDocument(document)) throw notALog(path);
  const conversion: string[] = [];
  const base = bareHeader((modified ?? new Date(0)).toISOString(), "", chainIdOfPath(path));
  const { header, events } = treeAsLog(document, base, conversion);
  const log = emptyLog(header);
  for (const event of events) takeEvent(log, event);
  return { ...log, conversion };
}
