/** The licences of what is inside the executable: each package that it imports, and all that the lock file says those need. */
import { join } from "../lib/platform/path.ts";
import { mustRun, ROOT } from "./shell.ts";

const RULE = "=".repeat(78);

/** The SDK's own build inlines these, so the lock file does not know of them. */
const INSIDE_THE_SDK =
  "The MCP SDK includes @cfworker/json-schema, ajv, ajv-formats, content-type, fast-deep-equal and " +
  "json-schema-traverse, under the MIT License, and fast-uri, under the BSD 3-Clause License.";

interface Graph {
  modules: { kind: string; npmPackage?: string }[];
  npmPackages: Record<string, { name: string; version: string; localPath: string }>;
}

interface Lock {
  npm: Record<string, { dependencies?: string[] }>;
}

/** The lock file names a dependency with its version only where it holds several. */
export function withDependencies({ npm }: Lock, roots: readonly string[]): string[] {
  const ids = Object.keys(npm);
  const all = new Set(roots);
  for (const id of all) {
    const entry = npm[id];
    if (!entry) throw new Error(`${id} is not in deno.lock; run \`deno install\`.`);
    for (const name of entry.dependencies ?? []) {
      all.add(ids.find((id) => id === name || id.startsWith(`${name}@`)) ?? name);
    }
  }
  return [...all].sort();
}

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
  const graph: Graph = JSON.parse(await mustRun(Deno.execPath(), ["info", "--json", "main.ts"]));
  const lock: Lock = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.lock")));
  const imported = graph.modules.flatMap(({ npmPackage }) => npmPackage ?? []);
  if (imported.length === 0) {
    throw new Error("No imported package was found, so the notices would be wrong.");
  }
  const entries = withDependencies(lock, imported).map((id) => {
    const found = graph.npmPackages[id];
    if (!found) throw new Error(`${id} is not installed; run \`deno install\`.`);
    return `${found.name} ${found.version}\n\n${licenceIn(found.localPath, id)}`;
  });
  return [
    "think contains the following software.",
    runtimeNotice(runtimeVersion),
    ...entries,
    INSIDE_THE_SDK,
  ].join(`\n\n${RULE}\n`) + "\n";
}
