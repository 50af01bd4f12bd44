/**
 * MCP over stdio. The SDK's own transport drops calls that are in flight when stdin closes, and
 * loads Node's stream layer, which would slow our start-up.
 */
import {
  deserializeMessage,
  type JSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/server";
import { isRecord, parseJson } from "../base/json.ts";
import { LIMITS, MIB } from "../base/limits.ts";
import { jsonLine } from "../base/text/safe.ts";
import type { Input, Output } from "../platform/context.ts";
import { within } from "../platform/deadline.ts";
import { chunksOf, splitLines, TOO_LONG } from "../platform/lines.ts";

/** Room for the longest text with every character escaped. */
const MOST_MESSAGE_BYTES = 16 * MIB;
const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;

export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  readonly #unanswered = new Set<unknown>();
  readonly #started = Promise.withResolvers<void>();
  #onAnswered?: () => void;

  constructor(readonly stdin: Input, readonly stdout: Output) {}

  start(): Promise<void> {
    this.#started.resolve();
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.stdout.write(jsonLine(message));
    if (!("method" in message)) this.#settle(message.id);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.onclose?.();
    return Promise.resolve();
  }

  /** Delivers messages until stdin closes, then waits for the answers that are still owed. */
  async run(): Promise<void> {
    await this.#started.promise;
    for await (const line of splitLines(chunksOf(this.stdin), () => MOST_MESSAGE_BYTES)) {
      if (line === TOO_LONG) {
        this.#refuse(null, INVALID_REQUEST, "The message is over the limit of 16 MiB");
      } else this.#deliver(new TextDecoder().decode(line));
    }
    while (this.#unanswered.size > 0) {
      const answered = new Promise<true>((resolve) => this.#onAnswered = () => resolve(true));
      if (await within(LIMITS.lockWaitMs + 2000, answered) !== true) return;
    }
  }

  #settle(id: unknown): void {
    this.#unanswered.delete(id);
    this.#onAnswered?.();
  }

  #refuse(id: unknown, code: number, message: string): void {
    this.stdout.write(jsonLine({ jsonrpc: "2.0", id, error: { code, message } }));
  }

  #deliver(line: string): void {
    if (line.trim() === "") return;
    let message: JSONRPCMessage;
    try {
      message = deserializeMessage(line);
    } catch {
      const value = parseJson(line);
      const id = isRecord(value) && ["string", "number"].includes(typeof value.id)
        ? value.id
        : null;
      if (value === undefined) this.#refuse(id, PARSE_ERROR, "The line is not JSON");
      else this.#refuse(id, INVALID_REQUEST, "The line is not a JSON-RPC message");
      return;
    }
    if ("method" in message) {
      // A subscription, or a request that was cancelled, is never answered.
      if ("id" in message && message.method !== "subscriptions/listen") {
        this.#unanswered.add(message.id);
      }
      if (message.method === "notifications/cancelled") this.#settle(message.params?.requestId);
    }
    this.onmessage?.(message);
  }
}
