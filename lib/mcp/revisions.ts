/** Where the protocol's revisions, and its clients, differ from what the SDK takes and gives. */
import { isRecord } from "../base/json.ts";

/** The only revision that has batches, and it requires them. */
export const BATCHING_REVISION = "2025-03-26";

const INVALID_PARAMS = -32602;
const RESOURCE_NOT_FOUND = -32002;

function withoutNulls(object: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(object).filter(([key, value]) => value !== null || key === "id"),
  );
}

/** Clients send `null` for what is optional. A tool's own arguments are read leniently later. */
export function withNullsAbsent(message: unknown): unknown {
  if (!isRecord(message)) return message;
  const clean = (value: unknown, depth: number): unknown =>
    isRecord(value) && depth > 0
      ? Object.fromEntries(
        Object.entries(withoutNulls(value)).map((
          [key, inner],
        ) => [key, key === "arguments" ? inner : clean(inner, depth - 1)]),
      )
      : value;
  const cleaned = clean(message, 4) as Record<string, unknown>;
  const { method, params } = cleaned;
  return method === "initialize" && isRecord(params)
    ? { ...cleaned, params: { capabilities: {}, ...params } }
    : cleaned;
}

/** Revisions that start with `initialize` have a code of their own for a resource that is not there. */
export function errorCodeFor(
  code: number,
  method: string | undefined,
  wasInitialized: boolean,
): number {
  return code === INVALID_PARAMS && method === "resources/read" && wasInitialized
    ? RESOURCE_NOT_FOUND
    : code;
}
