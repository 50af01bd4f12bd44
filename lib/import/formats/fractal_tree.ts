/** A tree of `FractalThought`: one, an array of them, or one a line. */
import { digest } from "../../base/hash.ts";
import { isRecord } from "../../base/json.ts";
import { LIMITS } from "../../base/limits.ts";
import { isTreeDocument, treeAsLog } from "../../chain/tree_document.ts";
import { bareHeader } from "../../log/event.ts";
import { type FormatReader, type ImportContext, type Item, tooLarge } from "../format.ts";

export function fractalTreeReader({ skips, now }: ImportContext): FormatReader {
  const tops: unknown[] = [];
  return {
    take(value): boolean {
      if (
        !isRecord(value) || "thoughtNumber" in value || "thought_number" in value ||
        !isTreeDocument(value)
      ) return false;
      if (tops.push(value) <= LIMITS.entries) return true;
      throw tooLarge("the tree", "100,000 thoughts");
    },
    finish() {
      if (tops.length === 0) return [];
      const warnings: string[] = [];
      const { header: { at, goal, goalFrom }, events } = treeAsLog(
        tops,
        bareHeader(now, ""),
        warnings,
      );
      warnings.forEach((warning) => skips.remark(warning));
      const items = events.map(({ thoughts, at }): Item => ({
        mark: digest(JSON.stringify(thoughts)).slice(8),
        at,
        decide: () => ({ type: "thoughts", thoughts }),
      }));
      return [{
        header: { at, goal, goalFrom, source: digest(`tree ${goalFrom} ${goal}`) },
        items,
        matching: "tree",
      }];
    },
  };
}
