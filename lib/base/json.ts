/** The value that a JSON text holds, or `undefined` if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Why a text is not JSON, without quoting it: it may be any file of the user's. */
export function jsonFault(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    const position = Number(/at position (\d+)/.exec(String(error))?.[1]);
    if (/end of JSON|Unterminated/.test(String(error)) || position >= text.trimEnd().length) {
      return "it is cut off";
    }
    if (position >= 0 && text.includes("\n")) {
      return `it stops being JSON at line ${text.slice(0, position).split("\n").length}`;
    }
  }
  return "it is not valid JSON";
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
