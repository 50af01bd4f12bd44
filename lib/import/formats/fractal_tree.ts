/** A tree of `FractalThought`: one, an array of them, or one a line. */
import type { Chain } from "../../domain/chain.ts";
import { thoughtsAdded } from "../../domain/decide_tree.ts";
import { isRecord } from "../../domain/json.ts";

import { bareHeader } from "../../domain/event.ts";
import { digest } from "../../domain/hash.ts";
import { LIMITS } from "../../domain/limits.ts";
import { isTreeDocument, treeAsLog } from "../../domain/tree_document.ts";
import { type FormatReader, type Surroundings, tooLarge } from "../format.ts";

export function fractalTreeReader({ skips, now }: Surroundings): FormatReader {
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
      const items = events.map(({ thoughts, at }) => {
        const mark = digest(JSON.stringify(thoughts)).slice(8);
        return {
          mark,
          toEvent: (chain: Chain) => ({ ...thoughtsAdded(chain, thoughts, at), source: mark }),
        };
      });
      return [{
        header: { at, goal, goalFrom, source: digest(`tree ${goalFrom} ${goal}`) },
        items,
        matching: "tree",
      }];
    },
  };
}
