/**
 * For the fallback runtime only. Deno 1.41.0 reads and checksums every module in an executable
 * before it runs any, which alone puts `think add` past 1.3 times an empty program. So there the
 * lazy chunks are not modules: they are appended to the runtime, and read from it when needed.
 */
import { digest } from "../lib/base/hash.ts";
import { join } from "../lib/platform/path.ts";
import { BUNDLE, MAIN_CHUNK } from "./bundle.ts";

type Shelf = Record<string, [offset: number, length: number, label: string]>;

const STATIC_IMPORT = /import(?:(\{[^{}]*\})from)?"(?:\.\/([\w-]+\.js)|(node:[\w/]+))";/g;
const LAZY_IMPORT = /import\("\.\/([\w-]+\.js)"\)/g;
const EXPORTS = /export\{([^{}]*)\};\n/;

/** A chunk as a function that returns its exports. No export of ours is ever reassigned. */
function asFunction(name: string, code: string): string {
  const body = code
    .replace(STATIC_IMPORT, (_whole, bindings?: string, chunk?: string, builtIn?: string) => {
      if (builtIn && builtIn !== "node:path") throw new Error(`${name} imports ${builtIn}.`);
      const loading = `loadChunk("${chunk ?? builtIn}");`;
      return bindings ? `const ${bindings.replaceAll(" as ", ":")}=${loading}` : loading;
    })
    .replace(LAZY_IMPORT, 'Promise.resolve(loadChunk("$1"))')
    .replace(EXPORTS, (_whole, list: string) => {
      return `return{${list.replace(/([\w$]+) as ([\w$]+)/g, "$2:$1")}};\n`;
    });
  return `(${name === MAIN_CHUNK ? "async " : ""}function(loadChunk){"use strict";${body}\n})`;
}

function eagerChunks(chunks: ReadonlyMap<string, string>): Set<string> {
  const eager = new Set([MAIN_CHUNK]);
  for (const name of eager) {
    for (const [, , chunk] of (chunks.get(name) ?? "").matchAll(STATIC_IMPORT)) {
      if (chunk) eager.add(chunk);
    }
  }
  return eager;
}

function entryModule(eager: readonly string[], shelf: Shelf): string {
  return `import * as path from "node:path";
const loaded = { "node:path": path }, shelf = ${JSON.stringify(shelf)};
const eager = {${eager.join(",")}};
let executable;
function unshelve([offset, length, label]) {
  const bytes = new Uint8Array(length);
  (executable ??= Deno.openSync(Deno.execPath())).seekSync(offset, 0);
  for (let filled = 0; filled < length;) filled += executable.readSync(bytes.subarray(filled)) ?? length;
  const code = new TextDecoder().decode(bytes);
  if (!code.startsWith(label)) throw new Error("think was replaced while it ran; start it again");
  return (0, eval)(code);
}
const loadChunk = (name) => loaded[name] ??= (eager[name] ?? unshelve(shelf[name]))(loadChunk) ?? {};
await loadChunk("${MAIN_CHUNK}");
`;
}

/** Writes into `folder` a copy of `runtime` that carries the lazy chunks, and its entry module. */
export async function stowChunks(
  runtime: string,
  folder: string,
): Promise<{ runtime: string; entry: string }> {
  const stowed = { runtime: join(folder, "runtime"), entry: join(folder, MAIN_CHUNK) };
  await Deno.copyFile(runtime, stowed.runtime);
  const chunks = new Map(
    Array.from(Deno.readDirSync(BUNDLE), ({ name }) => name).sort()
      .map((name) => [name, Deno.readTextFileSync(join(BUNDLE, name))]),
  );
  const eagerNames = eagerChunks(chunks);
  const eager: string[] = [];
  const shelf: Shelf = {};
  for (const [name, module] of chunks) {
    const code = asFunction(name, module);
    if (eagerNames.has(name)) {
      eager.push(`"${name}":${code}`);
      continue;
    }
    const label = `/*${digest(code)}*/`;
    const bytes = new TextEncoder().encode(label + code);
    shelf[name] = [(await Deno.stat(stowed.runtime)).size, bytes.length, label];
    await Deno.writeFile(stowed.runtime, bytes, { append: true });
  }
  await Deno.writeTextFile(stowed.entry, entryModule(eager, shelf));
  return stowed;
}
