import type { ChainHead } from "../chain/chain.ts";
import { readChainEnds } from "./first_and_last_line.ts";
import { withOpenLog } from "./log_file.ts";

/** A chain's head, from its first and last lines where they can tell it. */
export function peekLog(path: string): Promise<ChainHead> {
  return withOpenLog(
    path,
    async (file) =>
      readChainEnds(file, file.statSync().size) ??
        (await (await import("./reader.ts")).loadLog(file, path))?.chain,
  );
}
