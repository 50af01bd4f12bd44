/** Putting incoming chains into the store: new ones whole, known ones by what they lack. */
import { type Chain, requireRoom } from "../chain/chain.ts";
import { applyEvent, fold } from "../chain/fold.ts";
import type { Event, Header } from "../log/event.ts";
import { newHeader } from "../operations/start_chain.ts";
import { createInStore } from "../store/catalog.ts";
import { readLog, unlessAbsent } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";
import { withHeldLog } from "../store/writer.ts";
import type { Incoming, Item } from "./format.ts";
import { missingItems, sourceOf } from "./matching.ts";

export interface ImportAcknowledgement {
  /** Absent in a dry run, for a chain that does not exist yet. */
  chain?: string;
  steps: number;
  thoughts?: number;
  /** How many steps and thoughts this run added. */
  added: number;
  dryRun?: true;
}

/** Applies the items to the chain, and returns their events. It throws if they pass a limit. */
export function replay(chain: Chain, items: readonly Item[]): Event[] {
  const events = items.map((item) => {
    const event = item.toEvent(chain);
    applyEvent(chain, event);
    return event;
  });
  requireRoom({ ...chain, head: { thoughts: chain.tree.byId.size } }, 0);
  return events;
}

function sizeOf(chain: Chain): number {
  return chain.steps.filter(Boolean).length + chain.tree.byId.size;
}

/** A chain in the store, or in a dry run one that would be. */
type Shelved = { path: string } | { path?: undefined; header: Header; events: Event[] };

export class Shelf {
  readonly #bySource = new Map<string, Shelved[]>();

  private constructor(readonly workspace: Workspace, readonly dryRun: boolean) {}

  static async open(workspace: Workspace, dryRun: boolean): Promise<Shelf> {
    const shelf = new Shelf(workspace, dryRun);
    for (const { header, path } of await workspace.projectChains()) {
      shelf.#note(sourceOf(header), { path });
    }
    return shelf;
  }

  #note(source: string, shelved: Shelved): void {
    this.#bySource.set(source, [...this.#bySource.get(source) ?? [], shelved]);
  }

  #acknowledge(chain: Chain, sizeBefore: number, exists: boolean): ImportAcknowledgement {
    return {
      chain: exists ? chain.header.chain : undefined,
      steps: chain.lastStep,
      thoughts: chain.tree.byId.size || undefined,
      added: sizeOf(chain) - sizeBefore,
      dryRun: this.dryRun || undefined,
    };
  }

  /** Adds what `stored` lacks, through `write`; `undefined` if it is not the same reasoning. */
  #merge(
    incoming: Incoming,
    stored: { chain: Chain; events: Event[] },
    exists: boolean,
    write: (events: Event[]) => void,
  ): ImportAcknowledgement | undefined {
    const missing = missingItems(incoming, stored.events);
    if (!missing) return undefined;
    const sizeBefore = sizeOf(stored.chain);
    if (missing.length > 0) write(replay(stored.chain, missing));
    return this.#acknowledge(stored.chain, sizeBefore, exists);
  }

  async #extend(incoming: Incoming, shelved: Shelved): Promise<ImportAcknowledgement | undefined> {
    if (shelved.path === undefined) {
      const { header, events } = shelved;
      return this.#merge(
        incoming,
        { chain: fold(header, events), events },
        false,
        (added) => shelved.events = events.concat(added),
      );
    }
    if (this.dryRun) {
      const log = await unlessAbsent(readLog(shelved.path));
      return log && this.#merge(incoming, log, true, () => {});
    }
    return unlessAbsent(withHeldLog(shelved.path, {}, async (held) => {
      const log = await held.load();
      return this.#merge(incoming, log, true, (added) => held.extend(log, added));
    }));
  }

  /** `events` are the incoming items, replayed on an empty chain. */
  async put(incoming: Incoming, events: Event[]): Promise<ImportAcknowledgement> {
    const { source } = incoming.header;
    for (const shelved of this.#bySource.get(source) ?? []) {
      const extended = await this.#extend(incoming, shelved);
      if (extended) return extended;
    }
    const header = { ...newHeader(this.workspace, incoming.header), at: incoming.header.at };
    this.#note(
      source,
      this.dryRun
        ? { header, events }
        : { path: createInStore(this.workspace.places, header, events) },
    );
    return this.#acknowledge(fold(header, events), 0, !this.dryRun);
  }
}
