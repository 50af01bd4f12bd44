/** The hook may not disturb a host, so it keeps its last error here for `doctor`. */
import { isRecord, parseJson } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { maskCredentials } from "../base/text/credentials.ts";
import { cutEnd } from "../base/text/shorten.ts";
import type { Context } from "../platform/context.ts";
import { join } from "../platform/path.ts";
import { ignoringErrors, readSmallText, replaceLightly } from "../store/files.ts";
import { stateFolder } from "../store/places.ts";

export interface HookError {
  at: string;
  message: string;
}

function errorFile(context: Context): string | undefined {
  const state = stateFolder(context);
  return state && join(state, "hook-error");
}

export function keepHookError(context: Context, message: string): void {
  const path = errorFile(context);
  const error = {
    at: context.now().toISOString(),
    message: cutEnd(maskCredentials(message).text, 1000),
  };
  ignoringErrors(() => path && replaceLightly(path, JSON.stringify(error)));
}

export function lastHookError(context: Context): HookError | undefined {
  const path = errorFile(context);
  const error = parseJson(ignoringErrors(() => path && readSmallText(path, MIB)) ?? "");
  return isRecord(error) ? { at: String(error.at), message: String(error.message) } : undefined;
}
