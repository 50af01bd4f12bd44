/**
 * Deno 1.41.0 reads and checksums every module in an executable before it runs any, which adds a
 * seventh to `think add`. So for that runtime the doors are not modules: they are appended to the
 * runtime itself, and each is read from the executable's own file when it is first needed.
 */
import { digest } from "../lib/domain/hash.ts";
import { join } from "../lib/platform/path.ts";
import { bundleOne, DOOR_IMPORT, DOORS } from "./bundle.ts";

type Shelf = Record<string, [offset: number, length: number, label: string]>;

function loader(shelf: Shelf): string {
  return `import * as doorPath from "node:path";
const openDoors = {};
async function openDoor(name) {
  if (openDoors[name]) return openDoors[name];
  const [offset, length, label] = ${JSON.stringify(shelf)}[name];
  const file = Deno.openSync(Deno.execPath()), bytes = new Uint8Array(length);
  file.seekSync(offset, 0);
  for (let filled = 0; filled < length;) filled += file.readSync(bytes.subarray(filled)) ?? length;
  file.close();
  const code = new TextDecoder().decode(bytes), module = {};
  if (!code.startsWith(label)) throw new Error("think was replaced while it ran; start it again");
  (0, eval)(code)(module, () => doorPath, openDoor);
  return openDoors[name] = module.exports;
}
`;
}

async function linked(source: string, ...flags: string[]): Promise<string> {
  const code = (await bundleOne(source, ["--minify", ...flags])).replace(
    DOOR_IMPORT,
    'openDoor("$1")',
  );
  const other = /\b(?:require\(|import\()"(?!node:path")[^"]*"\)/.exec(code);
  if (other) throw new Error(`${source} has ${other[0]}, which a stowed door cannot load.`);
  return code;
}

/** Writes into `folder` a copy of `runtime` that carries the doors, and the entry that goes with it. */
export async function stowDoors(
  runtime: string,
  folder: string,
): Promise<{ runtime: string; entry: string }> {
  const stowed = { runtime: join(folder, "runtime"), entry: join(folder, "main.js") };
  await Deno.copyFile(runtime, stowed.runtime);
  const shelf: Shelf = {};
  for (const [name, source] of DOORS) {
    const code = await linked(source, "--format=cjs");
    const label = `/*${digest(code)}*/`;
    const bytes = new TextEncoder().encode(
      `${label}(function (module, require, openDoor) {"use strict";${code}\n})`,
    );
    shelf[name] = [(await Deno.stat(stowed.runtime)).size, bytes.length, label];
    await Deno.writeFile(stowed.runtime, bytes, { append: true });
  }
  await Deno.writeTextFile(stowed.entry, loader(shelf) + await linked("./main.ts"));
  return stowed;
}
