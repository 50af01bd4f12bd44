// Showing where a filter's words are: marked in place, or as passages of a long text.
const CONTEXT = 70;
const MOST_PASSAGES = 3;
const MOST_MARKS = 30;

/** The words of a filter, and its quoted phrases, each as the source of a pattern. */
export function termsOf(typed) {
  return [...typed.matchAll(/["“”]([^"“”]+)["“”]?|[^\s"“”]+/g)].flatMap(([word, phrase]) => {
    const text = (phrase ?? word).trim();
    if (text === "") return [];
    const spellings = [text, text.normalize("NFKC")].map((spelling) =>
      spelling.replace(/[$()*+.?[-^{|}]/g, "\\$&").replace(/\s+/g, "\\s+")
    );
    // A short word is inside many others.
    const isWhole = phrase !== undefined || text.length < 4;
    const edge = (end, check) => isWhole && end.test(text) ? check : "";
    return `${edge(/^[a-z\d]/i, "(?<![a-z\\d])")}(?:${spellings.join("|")})${
      edge(/[a-z\d]$/i, "(?![a-z\\d])")
    }`;
  });
}

export function patternOf(terms) {
  return new RegExp(`(${terms.toSorted((a, b) => b.length - a.length).join("|")})`, "giu");
}

function marked(text, pattern) {
  const pieces = text.split(pattern);
  const rest = pieces.splice(2 * MOST_MARKS).join("");
  return pieces.map((piece, index) =>
    index % 2 ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece
  ).concat(rest);
}

export function markWithin(element, pattern) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter(({ data }) => data.search(pattern) >= 0)) {
    node.replaceWith(...marked(node.data, pattern));
  }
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
    box.appendChild(document.createElement("p")).append(...marked(words, pattern));
  }
  return box;
}
