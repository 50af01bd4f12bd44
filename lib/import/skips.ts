import { fieldKey } from "../base/lenient.ts";
import type { Warning } from "../base/remedy.ts";
import { plural, quote, someOf } from "../base/text/wording.ts";

const EXAMPLES = 3;
/** Fields that say nothing about the reasoning itself. */
const BOOKKEEPING = new Set([
  "id",
  "type",
  "chain",
  "timestamp",
  "needsmorethoughts",
  "revisesthought",
  "branchfromthought",
]);

/** What an import passed over in one file, and why, gathered so that each reason is said once. */
export class Skips {
  readonly #reasons = new Map<string, { count: number; places: string[] }>();
  readonly #remarks = new Set<string>();
  readonly #fields = new Set<string>();

  /** Notes a field that holds something and that a step has no place for. */
  leaveOut(field: string): void {
    if (this.#fields.size < 20 && !BOOKKEEPING.has(fieldKey(field))) {
      this.#fields.add(quote(field, 30));
    }
  }

  /** Whether anything was passed over because it is damaged, rather than of no interest. */
  get unreadable(): boolean {
    return [...this.#reasons.keys()].some((reason) => /damaged|missing or empty/.test(reason));
  }

  skip(reason: string, place: string): void {
    const entry = this.#reasons.get(reason) ?? { count: 0, places: [] };
    if (entry.count++ < EXAMPLES) entry.places.push(place);
    this.#reasons.set(reason, entry);
  }

  remark(warning: Warning): void {
    if (this.#remarks.size < 10) {
      this.#remarks.add(typeof warning === "string" ? warning : warning.text);
    }
  }

  report(): string[] {
    const skipped = [...this.#reasons].map(([reason, { count, places }]) =>
      count === 1
        ? `skipped ${places[0]}: ${reason}`
        : `skipped ${plural(count, "item")} (${someOf(places)}${
          count > EXAMPLES ? ", …" : ""
        }): ${reason}`
    );
    const fields = this.#fields.size > 0
      ? [`left out fields that a step has no place for: ${someOf([...this.#fields])}`]
      : [];
    return [...skipped, ...fields, ...this.#remarks];
  }
}
