import type { CommandContext } from "../../platform/context.ts";
import { PLAIN, type TextStyle } from "../../render/text.ts";

/** Wrapped and coloured for a person; plain for an agent or a pipe. */
export async function styleFor(context: CommandContext): Promise<TextStyle> {
  if (!context.stdout.isTerminal()) return PLAIN;
  const { terminalLook } = await import("../../render/terminal.ts");
  const colour = context.env("NO_COLOR") === undefined && context.env("TERM") !== "dumb";
  return terminalLook(context.columns(), colour);
}
