/** Which chain a call means. One process may serve many conversations, or be restarted in one. */
import { ThinkError } from "../base/error.ts";
import { digest } from "../base/hash.ts";
import { IDLE_MS, MINUTE } from "../base/limits.ts";
import type { Warning } from "../base/remedy.ts";
import { quote } from "../base/text/wording.ts";
import { type Call, nextCallerNumber, startsAfresh } from "../chain/call.ts";
import { type Chain, hasBranch } from "../chain/chain.ts";
import { noteRulesTold, readRules, rulesNews, toldRules } from "../operations/rules.ts";
import type { Context } from "../platform/context.ts";
import { rulesText } from "../rules/rules.ts";
import { findInStore } from "../store/catalog.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { type LoadedLog, type LogMemory, readLog } from "../store/reader.ts";
import { sessionChains } from "../store/session_chains.ts";
import { type Selection, Workspace } from "../store/workspace.ts";

/** How many of its chains a connection keeps in mind. */
const RECENT_CHAINS = 24;

/** A chain that has been left this long is no rival to one in use. */
const ABANDONED_MS = 30 * MINUTE;

const hasTree = ({ chain }: LoadedLog): boolean => chain.tree.tops.length > 0;
const isOpen = ({ chain }: LoadedLog): boolean => !chain.head.done;

export class Connection {
  readonly #memory: LogMemory = new Map();
  /** The logs that it added a step to or resumed, latest first. */
  #recent: string[] = [];
  /** Where it last used a tree, and where it last changed one. */
  #treePath: string | undefined;
  #writtenTree: string | undefined;
  /** For each chain that was resumed, the last step of the brief. */
  readonly #briefed = new Map<string, number>();
  #justResumed = false;
  #session: string;
  /** A digest of the rules that it was told. */
  #toldRules = "";
  workspace: Workspace;

  constructor(readonly context: Context, readonly selection: Selection) {
    this.workspace = new Workspace(context, this.#memory);
    this.#session = this.workspace.session.key;
  }

  /** Looks afresh for the project's stores, as `think init` may have run since the last call. */
  beginCall(): void {
    this.workspace = new Workspace(this.context, this.#memory);
    if (this.workspace.session.key === this.#session) return;
    this.#session = this.workspace.session.key;
    // The user has cleared the session, and with it the conversation.
    this.#recent = [];
    this.#treePath = this.#writtenTree = undefined;
    this.#toldRules = "";
  }

  /** The project's rules, unless this conversation has them already, perhaps from a hook. */
  async takeRulesNews(): Promise<string | undefined> {
    const { workspace } = this;
    const text = rulesText(await readRules(workspace).catch(() => []));
    const news = rulesNews(
      text,
      workspace.session.variable ? toldRules(workspace) : this.#toldRules,
    );
    if (!news) return undefined;
    this.#toldRules = text ? digest(text) : "";
    if (workspace.session.variable) noteRulesTold(workspace, text);
    return news;
  }

  briefedUpTo(chain: Chain): number {
    return this.#briefed.get(chain.header.chain) ?? 0;
  }

  wrote(path: string): void {
    this.#recent = [path, ...this.#recent.filter((other) => other !== path)].slice(
      0,
      RECENT_CHAINS,
    );
    this.#justResumed = false;
  }

  /** A new line of thought may be another conversation's, so it has no tree until it names or makes one. */
  started(path: string): void {
    this.#treePath = this.#writtenTree = undefined;
    this.wrote(path);
  }

  usedTree(path: string): void {
    this.#treePath = path;
  }

  wroteTree(path: string): void {
    this.usedTree(path);
    this.#writtenTree = path;
  }

  resumed(log: LoadedLog): void {
    this.wrote(log.path);
    this.#justResumed = true;
    this.#briefed.set(log.chain.header.chain, log.chain.lastStep);
    if (hasTree(log)) this.usedTree(log.path);
  }

  #read(path: string | undefined): Promise<LoadedLog | undefined> {
    return path === undefined
      ? Promise.resolve(undefined)
      : unlessAbsent(readLog(path, this.#memory));
  }

  async #current(): Promise<LoadedLog | undefined> {
    return this.#read((await this.workspace.current()).path);
  }

  /** The chain that the server is pinned to or, failing that, the one that the call names. */
  async named(id: string | undefined, warnings: Warning[]): Promise<string | undefined> {
    const pinned = await this.workspace.pinned(this.selection);
    if (!pinned) return id === undefined ? undefined : this.workspace.findChain(id);
    if (
      id !== undefined && (await this.#read(pinned.path))?.chain.header.chain !== id.toLowerCase()
    ) {
      warnings.push(`ignored chain ${quote(id, 40)}: this server is pinned to another`);
    }
    return pinned.path;
  }

  async openChains(): Promise<LoadedLog[]> {
    const logs = await Promise.all(this.#recent.map((path) => this.#read(path)));
    return logs.filter((log) => log !== undefined).filter(isOpen);
  }

  async lastChain(): Promise<LoadedLog | undefined> {
    return await this.#read(this.#recent[0] ?? this.#writtenTree) ?? this.#current();
  }

  /** Where a thought goes; `undefined` starts a chain. */
  async routeThought(
    call: Call,
    id: string | undefined,
    warnings: Warning[],
  ): Promise<string | undefined> {
    const named = await this.named(id, warnings).catch(async (error) => {
      if (!(error instanceof ThinkError) || this.selection.chain !== undefined) throw error;
      warnings.push(`ignored chain: ${error.message}`);
      return (await this.workspace.pinned(this.selection))?.path;
    });
    if (named !== undefined) return named;
    if (this.#recent.length === 0) return this.#routeFirstThought(call);
    const last = await this.#read(this.#recent[0]);

    if (this.#justResumed && last && (call.number !== 1 || last.chain.lastStep === 0)) {
      return last.path;
    }
    const isOnBranch = (name: string): boolean => last !== undefined && hasBranch(last.chain, name);
    if (startsAfresh(call, last !== undefined && !isOpen(last), isOnBranch)) return undefined;
    const continued = call.number === undefined ? undefined : await this.#continued(call);
    if (continued) return continued.path;
    if (!last) {
      warnings.push("the chain that this thought continues was removed, so it starts a new one");
    }
    return last?.path;
  }

  /** The one of its chains that the call is the next thought of. It throws rather than guess among several. */
  async #continued(call: Call): Promise<LoadedLog | undefined> {
    const now = Date.parse(this.workspace.now());
    const signs: ((log: LoadedLog) => boolean)[] = [
      ({ chain }) => call.branch !== undefined && hasBranch(chain, call.branch),
      ({ chain }) => call.total !== undefined && chain.head.total === call.total,
      ({ chain }) => now - Date.parse(chain.updatedAt) < ABANDONED_MS,
    ];
    const candidates = signs.reduce(
      (logs, sign) => logs.some(sign) ? logs.filter(sign) : logs,
      (await this.openChains()).filter((log) => this.#continues(log, call)),
    );
    if (candidates.length < 2) return candidates[0];
    const choices = candidates.slice(0, 5).map(({ chain: { header } }) =>
      `${header.chain} (${quote(header.goal, 60)})`
    );
    throw new ThinkError(
      `nothing was stored: thought ${call.number} could continue ${choices.join(" or ")}`,
      "send it again with your `chain`, and give that in later calls too",
    );
  }

  #continues(log: LoadedLog, call: Call): boolean {
    return isOpen(log) && call.number === nextCallerNumber(log.chain, this.briefedUpTo(log.chain));
  }

  async #routeFirstThought(call: Call): Promise<string | undefined> {
    const current = call.number === 1 ? undefined : await this.#current().catch(() => undefined);
    if (current && this.#continues(current, call)) return current.path;
    // A server that was restarted finds its own chain, though a command's has stayed current.
    const { places, session } = this.workspace;
    const own = call.number === 1
      ? undefined
      : await this.#read(sessionChains(places, session.key).find(({ byServer }) => byServer)?.path);
    if (own && this.#continues(own, call)) return own.path;
    // With no number to go by, only a session's own chain, still warm, is safely this conversation's.
    if (!current || call.number !== undefined || !this.workspace.session.variable) return undefined;
    const isWarm = Date.parse(this.workspace.now()) - Date.parse(current.chain.updatedAt) < IDLE_MS;
    return isOpen(current) && isWarm ? current.path : undefined;
  }

  /** The chain that holds this connection's tree, if there is a tree. */
  async treeChain(): Promise<LoadedLog | undefined> {
    const used = await this.#read(this.#treePath);
    if (used) return used;
    for (const log of [await this.#read(this.#recent[0]), await this.#current()]) {
      const { treeIn } = log?.chain.header ?? {};
      const holder = log && !hasTree(log) && treeIn
        ? await this.#read(findInStore(this.workspace.places, treeIn))
        : log;
      if (holder && hasTree(holder)) return holder;
    }
    return undefined;
  }

  /**
   * Where a fractal tool works; `undefined` when there is no chain at all. A write goes to the tree of
   * an earlier chain only if it names one of that tree's thoughts.
   */
  async routeTree(
    id: string | undefined,
    warnings: Warning[],
    write?: { thought: string | undefined },
  ): Promise<string | undefined> {
    const named = await this.named(id, warnings);
    if (named !== undefined) return named;
    const [holder, last] = [await this.treeChain(), await this.lastChain()];
    const isEarlier = holder?.path !== last?.path && holder?.path !== this.#treePath;
    const isForeign = write && isEarlier && !holder?.chain.tree.byId.has(write.thought ?? "");
    return (isForeign ? last : holder ?? last)?.path;
  }
}
