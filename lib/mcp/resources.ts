/** The `thoughts://` resources. */
import { ThinkError } from "../base/error.ts";
import { quote } from "../base/text/wording.ts";
import { readTree } from "../operations/analyze_tree.ts";
import { claimantOf, readChain, viewOf } from "../operations/read_chain.ts";
import { chainJson, treeJson } from "../render/json.ts";
import { holdingsOf } from "../tree/claims.ts";
import { thoughtOrTop } from "../tree/tree.ts";
import type { Connection } from "./connection.ts";

export const MIME_TYPE = "application/json";
const TREE = "thoughts://tree";
const CHAIN = "thoughts://chain";
const THOUGHT = "thoughts://thought/";

export const RESOURCES = [
  { uri: TREE, name: "tree", description: "The whole tree of thoughts", mimeType: MIME_TYPE },
  { uri: CHAIN, name: "chain", description: "The chain, with every step", mimeType: MIME_TYPE },
];

export const RESOURCE_TEMPLATES = [{
  uriTemplate: `${THOUGHT}{thoughtId}`,
  name: "thought",
  description: "One thought with its sub-thoughts",
  mimeType: MIME_TYPE,
}];

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export async function readResource(uri: string, connection: Connection): Promise<unknown> {
  const { workspace } = connection;
  if (uri === CHAIN) {
    const path = await connection.named(undefined, []) ??
      (await connection.lastChain() ?? await workspace.forReading({})).path;
    return chainJson(viewOf(workspace, await readChain(workspace, path)));
  }
  if (uri !== TREE && !uri.startsWith(THOUGHT)) {
    throw new ThinkError(
      `there is no resource ${quote(uri)}`,
      `the resources are ${TREE}, ${THOUGHT}ID and ${CHAIN}`,
    );
  }
  const { tree } = await readTree(workspace, await connection.routeTree(undefined, []));
  const { held } = holdingsOf(tree, claimantOf(workspace));
  if (uri === TREE) return treeJson(tree.tops, held);
  const thought = thoughtOrTop(tree, percentDecoded(uri.slice(THOUGHT.length)));
  return thought ? treeJson([thought], held)[0] : treeJson(tree.tops, held);
}
