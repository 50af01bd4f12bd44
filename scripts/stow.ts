/**
 * For the fallback runtime only. Deno 1.41.0 reads and checksums every module in an executable
 * before it runs any, which alone puts `think add` past 1.3 times an empty program. So there the
 * chunks are not modules: they are appended to the runtime, and read from it when needed.
 */
import { digest } from "../lib/base/hash.ts";
import { join } from "../lib/platform/path.ts";
import { BUNDLE, MAIN_CHUNK } from "./bundle.ts";

const STATIC_IMPORT = /import(?:\{([^{}]*)\}from)?"(?:\.\/([\w-]+\.js)|(node:[\w/]+))";/g;
const LAZY_IMPORT = /import\("\.\/([\w-]+\.js)"\)/g;
const EXPORTS = /export\{([^{}]*)\};\n/;

/** `a as b,c` is `[[a, b], [c, c]]`. */
function pairsIn(list = ""): [string, string][] {
  return list.split(",").filter(Boolean).map((item) => {
    const [from = "", to = from] = item.split(" as ");
    return [from, to];
  });
}

/** What each chunk that can be asked for needs, by place, in the order in which they must run. */
function needsOf(chunks: ReadonlyMap<string, string>): Map<string, number[]> {
  const names = [...chunks.keys()];
  const gather = (name: string, order: Set<string>): Set<string> => {
    for (const [, , chunk] of (chunks.get(name) ?? "").matchAll(STATIC_IMPORT)) {
      if (chunk && !order.has(chunk)) gather(chunk, order);
    }
    return order.add(name);
  };
  const lazy = [...chunks.values()].join("").matchAll(LAZY_IMPORT);
  return new Map(
    [MAIN_CHUNK, ...Array.from(lazy, ([, name = ""]) => name)].map((name) => [
      name,
      Array.from(gather(name, new Set()), (chunk) => names.indexOf(chunk)),
    ]),
  );
}

/**
 * Each chunk as a function. Exports pass through one array, since an object for each chunk is slow
 * to compile. No export of ours is ever reassigned.
 */
function link(chunks: ReadonlyMap<string, string>, needs: Map<string, number[]>): string[] {
  const slots = new Map<string, number>();
  const slot = (chunk: string, name: string): string => {
    const key = `${chunk} ${name}`;
    if (!slots.has(key)) slots.set(key, slots.size);
    return `slots[${slots.get(key)}]`;
  };
  return Array.from(chunks, ([name, code]) => {
    const body = code
      .replace(STATIC_IMPORT, (_whole, list?: string, chunk?: string, builtIn?: string) => {
        if (builtIn && builtIn !== "node:path") throw new Error(`${name} imports ${builtIn}.`);
        return pairsIn(list).map(([from, to]) =>
          `const ${to}=${chunk ? slot(chunk, from) : `nodePath.${from}`};`
        ).join("");
      })
      .replace(LAZY_IMPORT, (_whole, chunk) => `Promise.resolve(load([${needs.get(chunk)}]))`)
      .replace(EXPORTS, (_whole, list: string) => {
        const pairs = pairsIn(list);
        return needs.has(name)
          ? `return{${pairs.map(([from, to]) => `${to}:${slot(name, to)}=${from}`)}};\n`
          : pairs.map(([from, to]) => `${slot(name, to)}=${from};`).join("") + "\n";
      });
    const kind = name === MAIN_CHUNK ? "async function" : "function";
    return `(${kind}(slots,load,nodePath){"use strict";${body}\n})`;
  });
}

/** `bounds` has the offset of each chunk, and then the end of the last. */
function entryModule(bounds: readonly number[], label: string, main: readonly number[]): string {
  return `import * as nodePath from "node:path";
const bounds = [${bounds}], loaded = [], slots = [], decoder = new TextDecoder();
const executable = Deno.openSync(Deno.execPath());
function read(chunk) {
  const bytes = new Uint8Array(bounds[chunk + 1] - bounds[chunk]);
  executable.seekSync(bounds[chunk], 0);
  for (let at = 0; at < bytes.length;) at += executable.readSync(bytes.subarray(at)) ?? bytes.length;
  const code = decoder.decode(bytes);
  if (!code.startsWith("${label}")) throw new Error("think was replaced while it ran; start it again");
  return code;
}
function load(chunks) {
  const fresh = chunks.filter((chunk) => !loaded[chunk]);
  (0, eval)("[" + fresh.map(read) + "]").forEach((run, index) => {
    loaded[fresh[index]] = run(slots, load, nodePath) ?? {};
  });
  return loaded[chunks.at(-1)];
}
await load([${main}]);
`;
}

/** Writes into `folder` a copy of `runtime` that carries the chunks, and its entry module. */
export async function stowChunks(
  runtime: string,
  folder: string,
): Promise<{ runtime: string; entry: string }> {
  const stowed = { runtime: join(folder, "runtime"), entry: join(folder, MAIN_CHUNK) };
  await Deno.copyFile(runtime, stowed.runtime);
  const names = Array.from(Deno.readDirSync(BUNDLE), ({ name }) => name).sort();
  const chunks = new Map(names.map((name) => [name, Deno.readTextFileSync(join(BUNDLE, name))]));
  const needs = needsOf(chunks);
  const linked = link(chunks, needs);
  const label = `/*${digest(linked.join(""))}*/`;
  const bounds = [(await Deno.stat(stowed.runtime)).size];
  for (const code of linked) {
    await Deno.writeTextFile(stowed.runtime, label + code, { append: true });
    bounds.push((await Deno.stat(stowed.runtime)).size);
  }
  await Deno.writeTextFile(stowed.entry, entryModule(bounds, label, needs.get(MAIN_CHUNK) ?? []));
  return stowed;
}
