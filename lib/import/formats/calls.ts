/** Bare calls, a line or an array element each. arben-adm's live file is these under a header. */
import { isRecord } from "../../base/json.ts";
import { fieldKey } from "../../base/lenient.ts";
import { CallList, chainsOfRuns, splitIntoRuns } from "../call_chains.ts";
import type { FormatReader, ImportContext } from "../format.ts";

export function callsReader(context: ImportContext): FormatReader {
  const list = new CallList(context);
  return {
    take(value, place): boolean {
      if (!isRecord(value)) return false;
      if (value.type === "header") return true;
      if (!Object.keys(value).some((key) => ["thought", "thoughtnumber"].includes(fieldKey(key)))) {
        return false;
      }
      list.add(value, place);
      return true;
    },
    finish: () => chainsOfRuns(splitIntoRuns(list.calls), context),
  };
}
