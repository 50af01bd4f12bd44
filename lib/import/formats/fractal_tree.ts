/** A tree of `FractalThought`: one, an array of them, or one a line. */
import type { Chain } from "../../domain/chain.ts";
import { thoughtsAdded } from "../../domain/decide_tree.ts";
import { isRecord } from "../../domain/decode_text.ts";
import { ThinkError } from "../../domain/error.ts";
import { FORMAT_VERSION, type Header } from "../../domain/event.ts";
import { digest } from "../../domain/hash.ts";
import { LIMITS } from "../../domain/limits.ts";
import { isTreeDocument, treeAsLog } from "../../domain/tree_document.ts";
import type { FormatReader, Surroundings } from "../format.ts";

export function fractalTreeReader({ skips, now }: Surroundings): FormatReader {
  const tops: unknown[] = [];
  return {
    take(value): boolean {
      if (!isRecord(value) || "thoughtNumber" in value || !isTreeDocument(value)) return false;
      if (tops.push(value) <= LIMITS.entries) return true;
      throw new ThinkError(
        "the tree is over the limit of 100,000 thoughts",
        "split it, and `think import` the parts",
      );
    },
    finish() {
      if (tops.length === 0) return [];
      const warnings: string[] = [];
      const blank: Header = {
        format: "think",
        version: FORMAT_VERSION,
        chain: "",
        at: now,
        goal: "",
      };
      const { header: { at, goal, goalFrom }, events } = treeAsLog(tops, blank, warnings);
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
