/** Putting our entries into a host's JSON settings, and taking exactly those out again. */
import * as z from "zod/mini";
import { digest } from "../base/hash.ts";
import { parseJson } from "../base/json.ts";
import { join } from "../platform/path.ts";
import { ignoringErrors } from "../store/files.ts";
import type { SetupJob } from "./job.ts";
import {
  appendItem,
  documentOf,
  existingDepth,
  itemsAt,
  type JsonPath,
  pruneEmpty,
  removeItem,
} from "./jsonc.ts";

/** Items that we want in one array of the settings. */
export interface Wanted {
  path: JsonPath;
  items: unknown[];
  /** What they are, for the report: "the SessionStart hook". */
  what: string;
  /** Knows an item that an earlier setup wrote differently, say before the binary moved. */
  isEarlier?: (item: unknown) => boolean;
  /** Which of our items this is, with a change that is the user's to make, such as a longer timeout. */
  standsFor?: (item: unknown) => unknown;
}

/** What was there before setup, so that `--remove` leaves it, and what setup then added. */
const receiptSchema = z.object({
  fileExisted: z.boolean(),
  arrays: z.record(z.string(), z.object({ depth: z.number(), added: z.array(z.string()) })),
});

type Receipt = z.infer<typeof receiptSchema>;

const EMPTY = "{}\n";
const asText = (item: unknown): string => JSON.stringify(item);

function removeWhere(text: string, path: JsonPath, test: (item: unknown) => boolean): string {
  return itemsAt(text, path).reduceRight<string>(
    (rest, item, index) => test(item) ? removeItem(rest, path, index) : rest,
    text,
  );
}

function install(
  original: string,
  wanted: readonly Wanted[],
  receipt: Receipt,
  summaries: string[],
): string {
  let text = original;
  for (const { path, items, what, isEarlier, standsFor } of wanted) {
    const record = receipt.arrays[path.join(".")] ??= {
      depth: existingDepth(original, path),
      added: [],
    };
    const current = items.map(asText);
    const isOutdated = (item: unknown): boolean =>
      !current.includes(asText(item)) && !standsFor?.(item) &&
      (record.added.includes(asText(item)) || isEarlier?.(item) === true);
    const start = text;
    text = removeWhere(text, path, isOutdated);
    const present = itemsAt(text, path).map((item) => asText(standsFor?.(item) ?? item));
    for (const item of items.filter((item) => !present.includes(asText(item)))) {
      text = appendItem(text, path, item);
      record.added.push(asText(item));
    }
    if (text === start) continue;
    summaries.push(`${items.length > 0 ? "add" : "remove"} ${what}`);
    if (items.length === 0) text = pruneEmpty(text, path, record.depth);
  }
  return text;
}

function uninstall(
  original: string,
  wanted: readonly Wanted[],
  receipt: Receipt | undefined,
  summaries: string[],
): string {
  // With no receipt, as when a teammate ran setup, our hook is what shows that setup ran at all.
  const hasOurHook = wanted.some(({ path, items, isEarlier }) =>
    isEarlier &&
    itemsAt(original, path).some((item) =>
      isEarlier(item) || items.map(asText).includes(asText(item))
    )
  );
  if (!receipt && !hasOurHook) return original;
  const emptied: [path: JsonPath, depth: number][] = [];
  let text = original;
  for (const { path, items, what, isEarlier, standsFor } of wanted) {
    const record = receipt?.arrays[path.join(".")];
    const ours = record?.added ?? items.map(asText);
    const start = text;
    text = removeWhere(
      text,
      path,
      (item) => ours.includes(asText(item)) || Boolean(isEarlier?.(item) || standsFor?.(item)),
    );
    if (text === start) continue;
    emptied.unshift([path, record?.depth ?? 0]);
    summaries.push(`remove ${what}`);
  }
  // Last added first: an earlier setup made the keys that a later one found in place.
  for (const [path, depth] of emptied) text = pruneEmpty(text, path, depth);
  return text;
}

export function editJsonSettings(job: SetupJob, path: string, wanted: readonly Wanted[]): void {
  const { draft, remove } = job;
  const snippet = wanted.flatMap(({ path, items }) => items.map((item) => ({ path, item })))
    .reduce((text, { path, item }) => appendItem(text, path, item), EMPTY);
  draft.attempt(
    path,
    `${remove ? "Take out" : "Add"} these lines yourself:\n${snippet.trimEnd()}`,
    () => {
      const receiptPath = job.stateFolder &&
        join(job.stateFolder, "setup", `${digest(path)}.receipt`);
      const known = receiptSchema.safeParse(
        parseJson(ignoringErrors(() => receiptPath && draft.read(receiptPath)) ?? ""),
      ).data;
      const stored = draft.read(path);
      const original = stored?.trim() ? stored : EMPTY;
      const receipt = stored !== undefined && known
        ? known
        : { fileExisted: stored !== undefined, arrays: {} };
      const summaries: string[] = [];
      const text = remove
        ? uninstall(original, wanted, known, summaries)
        : install(original, wanted, receipt, summaries);
      if (text === original) return;
      // Parsed once more: a file that the host could not read must never be written.
      documentOf(text);
      const isLeftEmpty = remove && known?.fileExisted === false && text.trim() === "{}";
      // The receipt is written first and removed last, so that a crash between the two loses nothing.
      if (receiptPath && !remove) draft.write(receiptPath, JSON.stringify(receipt) + "\n", "ours");
      draft.write(path, isLeftEmpty ? undefined : text, "settings", ...summaries);
      if (receiptPath && remove) draft.write(receiptPath, undefined, "ours");
    },
  );
}
