/** From a line of code, a commit or a pull request, to the request behind it and what the agent said of it. */

import { commitKey, fileKeys, lineKey, pullRequestKey, removedLineKey } from "./passage.ts";
import { type Hit, hitsAt, type SessionSearch } from "./quotation.ts";
import type { PassageIndex } from "./segment.ts";
import type { IndexedSession } from "./session_index.ts";
import { bestReply, repliesAfter, requestsBehind, walk } from "./tasks.ts";

type Index = PassageIndex<IndexedSession>;

export interface LineInFile {
  path: string;
  text: string;
  /** The nearest lines on both sides that are not blank. */
  neighbours: string[];
  /** Whether no other line of the file has its text. */
  isUnique: boolean;
}

/** A shorter line, such as `}` or `return err`, could be anyone's. It counts with a neighbour, or if the file has it once. */
const LEAST_TELLING_CHARACTERS = 16;

const COMMIT_HASH = /\b[\da-f]{7,40}\b/gi;
const PULL_REQUEST =
  /(?:#|\b(?:PR|MR|pull request|merge request) ?#?|\/(?:pull|merge_requests)\/|^(?=\d+$))(\d+)\b/gi;

/** For a subagent's deed, the place that its parent's session had reached by then. */
function placeInSession(index: Index, passage: number): number {
  const { owner, parent } = index.source(passage);
  if (!parent) return passage;
  const isEarlier = (other: number): boolean =>
    index.source(other).owner === owner && !index.source(other).parent &&
    index.time(other) <= index.time(passage);
  return index.filter(isEarlier).at(-1) ?? passage;
}

/** The request, what the agent said just before the deed, and the best of what it said afterwards. */
export function reasonsFor(
  { index, ranking }: SessionSearch,
  deed: number,
): (number | undefined)[] {
  const place = placeInSession(index, deed);
  const worthOf = (reply: number): number => ranking.weightOf(ranking.matches[reply] ?? 0);
  const requests = requestsBehind(index, place);
  const since = requests[0] ?? -1;
  const before = [...walk(index, place, -1)].filter((passage) =>
    passage > since && index.role(passage) === "reply"
  );
  const lastMessage = before.filter((reply) =>
    index.locator(reply).id === index.locator(before[0] ?? reply).id
  );
  return [
    ...requests,
    bestReply(index, lastMessage.reverse(), worthOf),
    bestReply(index, repliesAfter(index, place), worthOf),
  ];
}

/** The commits and pull requests that a question names, each with its reasons. */
export function productsNamed(search: SessionSearch): Promise<Hit[]> {
  const { index, asked: { question } } = search;
  const keys = [
    ...(question.match(COMMIT_HASH) ?? []).map(commitKey),
    ...[...question.matchAll(PULL_REQUEST)].map(([, number]) => pullRequestKey(Number(number))),
  ];
  const products = keys.flatMap((key) =>
    index.filter(index.hasAll([key])).filter((passage) => search.isInRange(passage)).slice(0, 1)
  );
  return hitsAt(search, products.flatMap((product) => [product, ...reasonsFor(search, product)]));
}

function countBits(bits: number): number {
  return bits.toString(2).replaceAll("0", "").length;
}

/** The edit that wrote a line's text, in its file if any did. Going by the text outlasts rebases and moves. */
export function editThatWrote(
  index: Index,
  { path, text, neighbours, isUnique }: LineInFile,
): number | undefined {
  const ownerOf = (edit: number): string => index.source(edit).owner;
  const byTime = (a: number, b: number): number => index.time(a) - index.time(b) || a - b;
  const isInFile = index.hasAll(fileKeys(path));
  const addedBeside = index.matches(neighbours.map(lineKey));
  const removedBeside = index.matches(neighbours.map(removedLineKey));
  const neighboursIn = (edit: number): number => countBits(addedBeside[edit] ?? 0);
  const isTelling = text.replace(/\s/g, "").length >= LEAST_TELLING_CHARACTERS;
  const mayBeIt = (edit: number): boolean =>
    isTelling || (isInFile(edit) && (isUnique || neighboursIn(edit) > 0));
  const additions = index.filter(index.hasAll([lineKey(text)])).filter(mayBeIt).sort(byTime);
  const removals = index.filter(index.hasAll([removedLineKey(text)])).sort(byTime);

  /** Whether the edit's session took the line out somewhere, with the neighbours that it put in here. */
  const isMove = (edit: number): boolean =>
    removals.some((removal) =>
      ownerOf(removal) === ownerOf(edit) &&
      (neighboursIn(edit) === 0 ? isInFile(removal) : removedBeside[removal] !== 0)
    );
  const isForGood = (removal: number): boolean =>
    isInFile(removal) && !additions.some((edit) => ownerOf(edit) === ownerOf(removal));
  const lastRemoval = removals.findLast(isForGood);
  const sinceRemoval = additions.filter((edit) =>
    lastRemoval === undefined || byTime(lastRemoval, edit) < 0
  );
  const standing = sinceRemoval.length > 0 ? sinceRemoval : additions;
  const originals = standing.filter((edit, place) => {
    const earlier = standing.slice(0, place);
    // An edit that writes a whole file writes its old lines too.
    const isRewrite = index.isAside(edit) && earlier.some(isInFile);
    return !isRewrite &&
      !(isMove(edit) && earlier.some((other) => ownerOf(other) !== ownerOf(edit)));
  });
  const inFile = originals.filter(isInFile);
  return (inFile.length > 0 ? inFile : originals).sort((a, b) =>
    neighboursIn(b) - neighboursIn(a)
  )[0];
}
