/**
 * The formatting within a line that cannot be a path, a glob or code. It is not Markdown, whose
 * emphasis and escapes take characters out of `__init__.py`, `2*3*4` and `C:\.aws`.
 */

export type Span =
  | { type: "text" | "code"; text: string }
  | { type: "bold"; spans: Span[] };

/** A single backtick that touches a word before it, or has a space on its inner side, is a stray one. */
const CODE_SPAN =
  /(?<!`)(`{2,3}|(?<![A-Za-z\d])`(?=[^\s`][^`]{0,2000}(?<=\S)`))(?!`)(.{1,2000}?)(?<!`)\1(?!`)/g;

/** Its marks stand apart from any ASCII word or path. Chinese and Japanese need no space. */
const BOLD =
  /(?<![!-'*-~])\*\*(?!kw|arg[sv])(?=[\p{L}\d"`\P{ASCII}])(\S[^*]{0,300})(?<![\s/\\([{,=]|\b(?:char|int|void))\*\*(?=[.,:;!?)]*(?![!-~]))/gu;

function codeAndText(line: string): Span[] {
  return line.split(CODE_SPAN).flatMap((text, index): Span[] => {
    if (index % 3 === 1 || text === "") return [];
    if (index % 3 === 0) return [{ type: "text", text }];
    // Code that has a backtick at either end needs a space between it and its marks.
    return [{ type: "code", text: /^ .*`.* $/.test(text) ? text.slice(1, -1) : text }];
  });
}

/** The line with each code span as a run of backticks, so that marks within code are not seen. */
export function withCodeBlanked(line: string): string {
  return line.replace(CODE_SPAN, (code) => "`".repeat(code.length));
}

export function spansOf(line: string): Span[] {
  const spans: Span[][] = [];
  let end = 0;
  for (const { 0: { length }, index } of withCodeBlanked(line).matchAll(BOLD)) {
    const inner = codeAndText(line.slice(index + 2, index + length - 2));
    spans.push(codeAndText(line.slice(end, index)), [{ type: "bold", spans: inner }]);
    end = index + length;
  }
  return [...spans, codeAndText(line.slice(end))].flat();
}
