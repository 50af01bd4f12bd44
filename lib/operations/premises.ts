/** The chains that a chain rests on, each read once, however long the run of them is. */

import { LIMITS } from "../base/limits.ts";
import type { Chain } from "../chain/chain.ts";
import { type OutwardLink, outwardOf, stepWithUid } from "../chain/outward.ts";
import { type Standing, standingOf } from "../chain/standing.ts";
import { lostPremise, underminedSteps } from "../chain/undermining.ts";
import { type ChainView, chainView, type Undermined } from "../chain/view.ts";
import { withLineFeeds } from "../log/lines.ts";
import { findInProject } from "../store/catalog.ts";
import { decodeLog } from "../store/codec.ts";
import { ignoringErrors, readSmallFile } from "../store/files.ts";
import type { Places } from "../store/places.ts";

function chainsUnder({ outward }: Standing): string[] {
  return outward.flatMap(outwardOf).filter(({ verb }) => verb === "because").map(({ chain }) =>
    chain
  );
}

export class PremiseChains {
  /** `undefined` for one that is gone or cannot be read, which undermines nothing. */
  readonly #views = new Map<string, ChainView | undefined>();

  readonly #chains = new Map<string, Chain | undefined>();

  constructor(readonly places: Places) {}

  #read(id: string): Standing | undefined {
    const path = findInProject(this.places, id);
    const bytes = path && ignoringErrors(() => readSmallFile(path, LIMITS.logBytes));
    const log = bytes && ignoringErrors(() => decodeLog(withLineFeeds(bytes), path, false));
    return typeof log === "object" ? standingOf(log.chain) : undefined;
  }

  #underminedByKnown(standing: Standing): Undermined {
    return underminedSteps(standing, (link) => {
      const view = this.#views.get(link.chain);
      return view && lostPremise(view, link);
    });
  }

  /** A chain is judged after those under it. In a circle, one that is still waiting counts as sound. */
  undermined(standing: Standing): Undermined {
    const pending: (string | [id: string, standing: Standing])[] = chainsUnder(standing);
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (typeof next !== "string") {
        const [id, other] = next;
        this.#views.set(id, chainView(other, undefined, undefined, this.#underminedByKnown(other)));
      } else if (!this.#views.has(next)) {
        this.#views.set(next, undefined);
        const other = this.#read(next);
        if (other) pending.push([next, other], ...new Set(chainsUnder(other)));
      }
    }
    return this.#underminedByKnown(standing);
  }

  textAt({ chain, uid }: OutwardLink): string | undefined {
    if (!this.#chains.has(chain)) this.#chains.set(chain, this.#read(chain)?.chain);
    const other = this.#chains.get(chain);
    return other && stepWithUid(other, uid)?.text;
  }

  isGone(id: string): boolean {
    return this.#views.get(id) === undefined;
  }
}
