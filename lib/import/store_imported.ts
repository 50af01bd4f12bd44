/** Putting incoming chains into the store: new ones whole, known ones by what they lack. */
import { someOf } from "../base/text/wording.ts";
import { redactDamagedLine } from "../chain/redaction.ts";
import { isChainId } from "../log/chain_id.ts";
import type { Event } from "../log/event.ts";
import { originOf } from "../log/identity.ts";
import type { Copy } from "../merge/merge.ts";
import { eraseBeside } from "../operations/erase.ts";
import {
  chainPaths,
  findInStore,
  freshChainId,
  listChains,
  type Listed,
} from "../store/catalog.ts";
import type { Log } from "../store/codec.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { type LoadedLog, readLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import { createInStore, type HeldLog, withHeldLog } from "../store/writer.ts";
import type { Incoming } from "./format.ts";
import { growOnto, type Growth, type Stored } from "./growth.ts";

export interface ImportOptions {
  dryRun: boolean;
  merge: boolean;
}

export interface ImportAcknowledgement {
  /** Absent in a dry run, for a chain that does not exist yet. */
  chain?: string;
  steps: number;
  thoughts?: number;
  /** How many steps and thoughts this run added, and how many events of any type. */
  added: number;
  events: number;
  /** From their step numbers, thought ids and branch names to ours. */
  renumbered?: Record<string, number | string>;
  /** The steps and thoughts, or the goal, whose text their copy had erased. */
  redacted?: (number | string)[];
  dryRun?: true;
  warning?: string;
}

/** A chain in the store, or in a dry run one that would be. */
type KnownChain = { id: string; path: string } | { id?: undefined; stored: Stored };

function storedIn({ chain, events }: Pick<Log, "chain"> & Pick<Copy, "events">): Stored {
  return { header: chain.header, events, lastStep: chain.lastStep };
}

function sizeOf(event: Event): number {
  return event.type === "thoughts" ? event.thoughts.length : Number(event.type === "step");
}

export class ImportStore {
  readonly #byOrigin = new Map<string, KnownChain[]>();

  private constructor(readonly workspace: Workspace, readonly options: ImportOptions) {}

  static async open(workspace: Workspace, options: ImportOptions): Promise<ImportStore> {
    const store = new ImportStore(workspace, options);
    const current = options.merge ? (await workspace.chosen({}))?.path : undefined;
    const paths = options.merge
      ? await workspace.paths(false)
      : chainPaths(workspace.places, false);
    const chains = await listChains(paths, workspace.context.notice);
    // Of several forks, a merge goes to the one in use, and else to the one that began here.
    const claim = ({ path, header }: Listed): number =>
      path === current ? 2 : Number(header.source === undefined);
    for (
      const { header, path } of options.merge ? chains.sort((a, b) => claim(b) - claim(a)) : chains
    ) {
      store.#note(originOf(header), { id: header.chain, path });
    }
    return store;
  }

  #note(origin: string, candidate: KnownChain): void {
    this.#byOrigin.set(origin, [...this.#byOrigin.get(origin) ?? [], candidate]);
  }

  #acknowledge(
    id: string | undefined,
    { chain, added, renumbered, erased = [] }: Growth,
  ): ImportAcknowledgement {
    const redacted = [...new Set(erased.map(({ subject }) => subject))];
    return {
      chain: id,
      steps: chain.lastStep,
      thoughts: chain.tree.byId.size || undefined,
      added: added.reduce((sum, event) => sum + sizeOf(event), 0),
      events: added.length,
      renumbered: renumbered?.size ? Object.fromEntries(renumbered) : undefined,
      redacted: redacted.length > 0 ? redacted : undefined,
      dryRun: this.options.dryRun || undefined,
      warning: redacted.length > 0
        ? `their copy erases the text of ${someOf(redacted)}, so ours does too`
        : undefined,
    };
  }

  #store(held: HeldLog, log: LoadedLog, { header, events, added, erased = [] }: Growth): void {
    if (erased.length === 0) {
      if (added.length > 0) held.commit(log, added);
      return;
    }

    const texts = erased.flatMap(({ texts }) => texts);
    const redaction = { item: undefined, goal: header.goal, texts, outcomes: [] };
    const mend = (line: string, isFirst: boolean): string | undefined =>
      redactDamagedLine(line, isFirst, redaction);
    const content = held.rewritten(log, { header, events, mend });
    eraseBeside(this.workspace, held, header, redaction);
    held.replace(content);
  }

  async #extend(incoming: Incoming, candidate: KnownChain): Promise<Growth | undefined> {
    const { dryRun, merge } = this.options;
    if (candidate.id === undefined) {
      const growth = growOnto(candidate.stored, incoming, merge);
      if (growth) candidate.stored = storedIn(growth);
      return growth;
    }
    if (dryRun) {
      const log = await unlessAbsent(readLog(candidate.path));
      return log && growOnto(storedIn(log), incoming, merge);
    }
    return unlessAbsent(withHeldLog(candidate.path, {}, async (held) => {
      const log = await held.load();
      const growth = growOnto(storedIn(log), incoming, merge);
      if (growth) this.#store(held, log, growth);
      return growth;
    }));
  }

  /** A merge keeps the chain's own id, so that people can name it to each other. */
  #idFor(incoming: Incoming): string {
    const { places } = this.workspace;
    const own = this.options.merge && "copy" in incoming ? incoming.copy.header.chain : "";
    return isChainId(own) && !findInStore(places, own) ? own : freshChainId(places);
  }

  /** `fresh` is the incoming reasoning as a chain of its own. */
  async put(incoming: Incoming, fresh: Growth): Promise<ImportAcknowledgement> {
    const { source } = incoming.header;
    const known = this.#byOrigin.get(source) ?? [];
    for (const candidate of known) {
      const growth = await this.#extend(incoming, candidate);
      if (growth) return this.#acknowledge(candidate.id, growth);
    }
    const { places } = this.workspace;
    const header = { ...fresh.header, chain: this.#idFor(incoming), project: places.project };
    const candidate = this.options.dryRun
      ? { stored: storedIn(fresh) }
      : { id: header.chain, path: createInStore(places, header, fresh.events) };
    this.#note(source, candidate);
    const other = known[0]?.id ?? "another in this import";
    const forked = `this copy and chain ${other} have diverged, so it is a second chain`;
    const remedy = "copy" in incoming ? "; `think import --merge` joins them instead" : "";
    return {
      ...this.#acknowledge(candidate.id, fresh),
      warning: known.length > 0 ? forked + remedy : undefined,
    };
  }
}
