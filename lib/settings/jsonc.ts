/**
 * Adding to and removing from a JSON-with-comments text. The parser's own editor moves or drops the
 * comments next to an edit, so these splice by its offsets and touch nothing else.
 */
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
} from "jsonc-parser";
import { Uneditable } from "./draft.ts";

export type JsonPath = readonly string[];

/** `SyntaxKind.CommaToken`, from a const enum that does not exist at run time. */
const COMMA_TOKEN: number = 5;

function rootOf(text: string): Node {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    // A space in place of a BOM keeps every offset.
    root = parseTree(text.replace(/^\ufeff/, " "), errors, { allowTrailingComma: true });
  } catch {
    throw new Uneditable("it is nested too deeply");
  }
  const [error] = errors;
  if (error) {
    throw new Uneditable(
      `line ${text.slice(0, error.offset).split("\n").length} is not valid JSON`,
    );
  }
  if (root?.type !== "object") throw new Uneditable("it does not hold a JSON object");
  return root;
}

/** The deepest node on the way to the array at `path`, and how many keys lead to it. */
function descend(text: string, path: JsonPath): { node: Node; depth: number } {
  let node = rootOf(text);
  for (const [depth, key] of path.entries()) {
    const name = path.slice(0, depth + 1).join(".");
    const matches = node.children?.filter((property) => property.children?.[0]?.value === key) ??
      [];
    if (matches.length > 1) throw new Uneditable(`it has ${name} twice`);
    const child = matches[0]?.children?.[1];
    if (!child) return { node, depth };
    const wanted = depth === path.length - 1 ? "array" : "object";
    if (child.type !== wanted) throw new Uneditable(`its ${name} is not an ${wanted}`);
    node = child;
  }
  return { node, depth: path.length };
}

/** How many of the keys in `path` exist. */
export function existingDepth(text: string, path: JsonPath): number {
  return descend(text, path).depth;
}

export function itemsAt(text: string, path: JsonPath): unknown[] {
  const { node, depth } = descend(text, path);
  return depth === path.length ? JSON.parse(JSON.stringify(getNodeValue(node))) : [];
}

export function documentOf(text: string): unknown {
  return getNodeValue(rootOf(text));
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** Where the comma after a node is, if one follows it past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  return scanner.scan() === COMMA_TOKEN ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset + 1))?.[0] ?? "";
}

/** Appends to the array at `path`, making whatever leads to it. */
export function appendItem(text: string, path: JsonPath, item: unknown): string {
  const { node, depth } = descend(text, path);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const [key, ...inner] = path.slice(depth);
  const value = key === undefined
    ? item
    : inner.reduceRight<unknown>((held, name) => ({ [name]: held }), [item]);
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;

  const last = node.children?.at(-1);
  const close = endOf(node) - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const isOneLine = !text.slice(node.offset, close).includes("\n");
  const outer = indentAt(text, node.offset);
  const indent = outer + unit;
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const added = isOneLine && last
    ? ` ${label}${JSON.stringify(value)}`
    : (eol + indent + label + JSON.stringify(value, null, unit).replaceAll("\n", eol + indent));
  const closing = isOneLine && !last ? eol + outer : "";
  const commaAt = last && !hasTrailingComma ? endOf(last) : undefined;
  const before = commaAt === undefined
    ? text.slice(0, contentEnd)
    : `${text.slice(0, commaAt)},${text.slice(commaAt, contentEnd)}`;
  return before + added + (hasTrailingComma ? "," : "") + closing + text.slice(contentEnd);
}

function removeChild(text: string, parent: Node, child: Node): string {
  const siblings = parent.children ?? [];
  const previous = siblings[siblings.indexOf(child) - 1];
  const comma = commaAfter(text, child) ?? (previous && commaAfter(text, previous));
  // The line break before it goes too, unless that is what ends a `//` comment.
  const spaceStart = text.slice(0, child.offset).trimEnd().length;
  const endsItsLine = /^,?[ \t]*\r?\n/.test(text.slice(endOf(child), endOf(child) + 200));
  const start = endsItsLine || !text.slice(spaceStart, child.offset).includes("\n")
    ? spaceStart
    : child.offset;
  const cuts = [[start, endOf(child)], ...comma === undefined ? [] : [[comma, comma + 1]]] as [
    number,
    number,
  ][];
  const rest = cuts.sort((a, b) => b[0] - a[0]).reduce(
    (kept, [from, to]) => kept.slice(0, from) + kept.slice(to),
    text,
  );
  const inside = /^\s+(?=[\]}])/.exec(rest.slice(parent.offset + 1))?.[0] ?? "";
  return rest.slice(0, parent.offset + 1) + rest.slice(parent.offset + 1 + inside.length);
}

export function removeItem(text: string, path: JsonPath, index: number): string {
  const { node } = descend(text, path);
  const child = node.children?.[index];
  return child ? removeChild(text, node, child) : text;
}

/** Removes the keys along `path`, deepest first and down to `keptDepth`, while they hold nothing. */
export function pruneEmpty(text: string, path: JsonPath, keptDepth: number): string {
  for (let depth = path.length; depth > keptDepth; depth--) {
    const node = findNodeAtLocation(rootOf(text), path.slice(0, depth));
    if (!node?.parent?.parent) continue;
    if (text.slice(node.offset + 1, endOf(node) - 1).trim() !== "") break;
    text = removeChild(text, node.parent.parent, node.parent);
  }
  return text;
}
