/** What the hooks added to a project's sessions lately: when, where and how much, and none of the text. */
import { digest } from "../base/hash.ts";
import { parseJson } from "../base/json.ts";
import { jsonLine } from "../base/text/safe.ts";
import { between, type Checked, isText, shape } from "../log/shape.ts";
import { dirname, join } from "../platform/path.ts";
import { ignoringErrors, makeFolder, PRIVATE_FILE, readEdge, replaceLightly } from "./files.ts";
import type { Places } from "./places.ts";

const isActivity = shape({ at: isText, host: isText, what: isText, bytes: between(0, Infinity) }, {
  session: isText,
});
export type Activity = Checked<typeof isActivity>;

const MOST_BYTES = 32_000;

function activityFile({ stateFolder, project }: Places): string | undefined {
  return stateFolder && project && join(stateFolder, "activity", digest(project));
}

/** Latest first. */
export function readActivity(places: Places): Activity[] {
  const path = activityFile(places);
  const text = path && ignoringErrors(() => readEdge(path, "end", MOST_BYTES / 2));
  return (text ?? "").split("\n").map(parseJson).filter(isActivity).reverse();
}

export function keepActivity(places: Places, activity: Activity): void {
  const path = activityFile(places);
  if (!path) return;
  ignoringErrors(() => {
    makeFolder(dirname(path));
    Deno.writeTextFileSync(path, jsonLine(activity), { append: true, mode: PRIVATE_FILE });
    if (Deno.statSync(path).size > MOST_BYTES) {
      replaceLightly(path, readActivity(places).reverse().map(jsonLine).join(""));
    }
  });
}
