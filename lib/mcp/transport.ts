/**
 * MCP over stdio. The SDK's own transport drops calls that are in flight when stdin closes, and
 * loads Node's stream layer, which would slow our start-up.
 */
import {
  type JSONRPCMessage,
  parseJSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/server";
import { isRecord, parseJson } from "../base/json.ts";
import { LIMITS, MIB } from "../base/limits.ts";
import { jsonLine } from "../base/text/safe.ts";
import type { Input, Output } from "../platform/context.ts";
import { within } from "../platform/deadline.ts";
import { chunksOf, splitLines, TOO_LONG } from "../platform/lines.ts";
import { BATCHING_REVISION, errorCodeFor, withNullsAbsent } from "./revisions.ts";

/** Room for the longest text with every character escaped. */
const MOST_MESSAGE_BYTES = 16 * MIB;
const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;

/** The answers to one line. A batch's go out together, once the last is in. */
interface Answers {
  isBatch: boolean;
  owed: number;
  messages: unknown[];
}

function refusal(id: unknown, code: number, message: string): object {
  // No revision allows `null` here, and the later ones allow no id at all.
  return {
    jsonrpc: "2.0",
    id: ["string", "number"].includes(typeof id) ? id : undefined,
    error: { code, message },
  };
}

export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  readonly #unanswered = new Map<unknown, { method: string; answers: Answers }>();
  readonly #started = Promise.withResolvers<void>();
  #onAnswered?: () => void;
  /** What the client asked for in `initialize`, if it sent one. */
  #revision: unknown;

  constructor(readonly stdin: Input, readonly stdout: Output) {}

  start(): Promise<void> {
    this.#started.resolve();
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    const request = "method" in message ? undefined : this.#unanswered.get(message.id);
    if ("error" in message) {
      const code = errorCodeFor(message.error.code, request?.method, this.#revision !== undefined);
      message = { ...message, id: message.id ?? undefined, error: { ...message.error, code } };
    }
    if (request && "id" in message) this.#settle(message.id, message);
    else this.stdout.write(jsonLine(message));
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
        this.#refuse(INVALID_REQUEST, "The message is over the limit of 16 MiB");
      } else this.#deliverLine(new TextDecoder().decode(line));
      if (this.stdout.isClosed) break;
    }
    while (this.#unanswered.size > 0) {
      const answered = new Promise<true>((resolve) => this.#onAnswered = () => resolve(true));
      if (await within(LIMITS.lockWaitMs + 2000, answered) !== true) return;
    }
  }

  #refuse(code: number, message: string): void {
    this.stdout.write(jsonLine(refusal(undefined, code, message)));
  }

  #pay(answers: Answers, message?: unknown): void {
    if (message !== undefined) answers.messages.push(message);
    if (--answers.owed > 0 || answers.messages.length === 0) return;
    this.stdout.write(jsonLine(answers.isBatch ? answers.messages : answers.messages[0]));
  }

  #settle(id: unknown, message?: unknown): void {
    const request = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    if (request) this.#pay(request.answers, message);
    this.#onAnswered?.();
  }

  #deliverLine(line: string): void {
    if (line.trim() === "") return;
    const value = parseJson(line);
    if (value === undefined) return this.#refuse(PARSE_ERROR, "The line is not JSON");
    const batch = Array.isArray(value) && value.length > 0 ? value : undefined;
    if (batch && this.#revision !== BATCHING_REVISION) {
      return this.#refuse(INVALID_REQUEST, `Only revision ${BATCHING_REVISION} has batches`);
    }
    // One is owed until the whole line has been delivered.
    const answers = { isBatch: batch !== undefined, owed: 1, messages: [] };
    for (const item of batch ?? [value]) this.#deliver(item, answers);
    this.#pay(answers);
  }

  #deliver(value: unknown, answers: Answers): void {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(withNullsAbsent(value));
    } catch {
      answers.messages.push(
        refusal(isRecord(value) && value.id, INVALID_REQUEST, "It is not a JSON-RPC message"),
      );
      return;
    }
    if ("method" in message) {
      const { method, params } = message;
      if (method === "initialize") this.#revision = params?.protocolVersion;
      // A subscription, or a request that was cancelled, is never answered.
      if ("id" in message && method !== "subscriptions/listen") {
        this.#settle(message.id);
        this.#unanswered.set(message.id, { method, answers });
        answers.owed++;
      }
      if (method === "notifications/cancelled") this.#settle(params?.requestId);
    }
    this.onmessage?.(message);
  }
}
