/** The official sequential-thinking server, which the tests and the benchmark compare against. */
import { join } from "../lib/platform/path.ts";
import { DIST, mustRun } from "./shell.ts";

const NAME = "@modelcontextprotocol/server-sequential-thinking";
const VERSION = "2026.8.31";
const PACKAGE = `${NAME}@${VERSION}`;
const FOLDER = join(DIST, `.official-server-${VERSION}`);

/** Installed with npm and run with Node, as its users do. */
async function direct(): Promise<string[]> {
  const entry = join(FOLDER, "node_modules", NAME, "dist", "index.js");
  if (!await Deno.stat(entry).catch(() => undefined)) {
    await Deno.mkdir(FOLDER, { recursive: true });
    await mustRun(Deno.build.os === "windows" ? "npm.cmd" : "npm", [
      "install",
      "--prefix",
      FOLDER,
      PACKAGE,
    ]);
  }
  return ["node", entry];
}

export const OFFICIAL_SERVER = { version: VERSION, direct, throughNpx: ["npx", "-y", PACKAGE] };
