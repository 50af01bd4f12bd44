// Showing where a filter's words are: marked in place, or as passages of a long text.
const CONTEXT = 70;
const MOST_PASSAGES = 3;
const MOST_MARKS = 30;
const LEAST_INNER_LENGTH = 4;

/** The words of a filter, and its quoted phrases, each as the source of a pattern. */
export function termsOf(typed) {
  return [...typed.matchAll(/["“”]([^"“”]+)["“”]?|[^\s"“”]+/g)].flatMap(([word, phrase]) => {
    const text = (phrase ?? word).trim();
    if (text === "") return [];
    const spellings = [text, text.normalize("NFKC")].map((spelling) =>
      spelling.replace(/[$()*+.?[-^{|}]/g, "\\$&").replace(/\s+/g, "\\s+")
        .replace(/['‘’ʼ]/g, "['‘’ʼ]").replace(/[-‐‑–—]/g, "[-‐‑–—]")
    );
    // A short word is inside many others, so it has to start one. A phrase or a number has to end one too.
    const isShort = text.length < LEAST_INNER_LENGTH;
    const startsWord = (phrase !== undefined || isShort) && /^[a-z\d]/i.test(text);
    const endsWord = phrase === undefined ? isShort && /\d$/.test(text) : /[a-z\d]$/i.test(text);
    const end = phrase === undefined ? "(?!\\d)" : "(?![a-z\\d])";
    return `${startsWord ? "(?<![a-z\\d])" : ""}(?:${spellings.join("|")})${endsWord ? end : ""}`;
  });
}

export function patternOf(terms) {
  return new RegExp(`(${terms.toSorted((a, b) => b.length - a.length).join("|")})`, "giu");
}

/** The paragraphs, items, cells and code blocks of a text, or the element itself if it has none. */
function blocksIn(element) {
  const blocks = [...element.querySelectorAll("p, li, th, td, pre")];
  return blocks.length > 0 ? blocks : [element];
}

/** The text as the reader sees it, with no marks for code or bold. */
export function visibleText(element) {
  return blocksIn(element).map(({ textContent }) => textContent).join("\n");
}

/** A match may run through several nodes, and each gets a mark for its share. */
function markBlock(block, pattern) {
  const matches = [...block.textContent.matchAll(pattern)].slice(0, MOST_MARKS);
  if (matches.length === 0) return;
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  let start = 0;
  for (const node of nodes) {
    const { length } = node;
    // The last comes first, so that the others keep their offsets.
    for (const { index, 0: words } of matches.toReversed()) {
      const [from, to] = [
        Math.max(0, index - start),
        Math.min(length, index + words.length - start),
      ];
      if (from >= to) continue;
      const range = new Range();
      range.setStart(node, from);
      range.setEnd(node, to);
      range.surroundContents(document.createElement("mark"));
    }
    start += length;
  }
}

export function markWithin(element, pattern) {
  for (const block of blocksIn(element)) markBlock(block, pattern);
}

export function unmark(element) {
  for (const mark of element.querySelectorAll("mark")) mark.replaceWith(mark.textContent);
  element.normalize();
}

export function passagesOf(text, pattern) {
  const box = Object.assign(document.createElement("div"), { className: "passages", dir: "auto" });
  let end = 0;
  for (const { index, 0: word } of text.matchAll(pattern)) {
    if (index < end) continue;
    if (box.children.length === MOST_PASSAGES) break;
    const start = Math.max(end, index - CONTEXT);
    const after = index + word.length;
    // An ASCII word is not cut in two.
    const lead = text.slice(start, index).replace(start > 0 ? /^\w+ / : /^/, "");
    end = after + CONTEXT + text.slice(after + CONTEXT, after + 2 * CONTEXT).search(/\W|$/);
    const words = (start > 0 ? "…" : "") + (lead + text.slice(index, end)).toWellFormed() +
      (end < text.length ? "…" : "");
    markBlock(
      box.appendChild(Object.assign(document.createElement("p"), { textContent: words })),
      pattern,
    );
  }
  return box;
}
