/** The licences of what is inside the executable, read from the packages that the bundles draw on. */
import { join, resolve } from "../lib/platform/path.ts";
import { mustRun, ROOT } from "./shell.ts";

/** An unminified bundle names each module's file in a comment: …/npm/HOST/NAME/VERSION/…. */
const PACKAGE_FOLDER = /^\/\/ (.*\/npm\/[^/]+\/((?:@[^/]+\/)?[^/]+)\/(\d[^/]*))\//gm;
const RULE = "=".repeat(78);

/** The SDK's own build inlines these, so no package of theirs is on disk to read. */
const INSIDE_THE_SDK =
  "The MCP SDK includes @cfworker/json-schema and content-type, both under the MIT License.";

function licenceIn(folder: string, name: string): string {
  const files = [...Deno.readDirSync(folder)].map((entry) => entry.name).filter((file) =>
    /^(licen[cs]e|notice|third)/i.test(file)
  );
  if (files.length === 0) {
    throw new Error(`${name} is bundled, and its package has no licence file.`);
  }
  return files.sort().map((file) => Deno.readTextFileSync(join(folder, file)).trim()).join("\n\n");
}

function runtimeNotice(version: string): string {
  const terms = Deno.readTextFileSync(join(ROOT, "LICENSE")).replace(
    /^Copyright.*$/m,
    "Copyright the Deno authors",
  );
  return `Deno ${version}, the runtime\n\n${terms}\nDeno itself contains V8 and other software, whose notices are in Deno's source distribution.`;
}

export async function notices(runtimeVersion: string): Promise<string> {
  const packages = new Map<string, string>();
  const flags = ["--quiet", "--platform=browser", "--external=node:*"];
  const code = await mustRun(Deno.execPath(), ["bundle", ...flags, "main.ts"]);
  for (const [, folder = "", name, version] of code.matchAll(PACKAGE_FOLDER)) {
    packages.set(`${name} ${version}`, resolve(ROOT, folder));
  }
  if (packages.size === 0) {
    throw new Error("No bundled package was found, so the notices would be wrong.");
  }
  const entries = [...packages].sort().map(([name, folder]) =>
    `${name}\n\n${licenceIn(folder, name)}`
  );
  return [
    "think contains the following software.",
    runtimeNotice(runtimeVersion),
    ...entries,
    INSIDE_THE_SDK,
  ].join(
    `\n\n${RULE}\n`,
  ) + "\n";
}
