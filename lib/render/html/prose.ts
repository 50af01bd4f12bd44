/** A caller's text as HTML, with its step references and web addresses as links. */
import type { Chain } from "../../chain/chain.ts";
import { blocksOf, type ProseBlock } from "../prose/blocks.ts";
import { referencesIn } from "../../base/text/references.ts";
import { type Span, spansOf } from "../prose/spans.ts";
import { type Markup, markup } from "./markup.ts";

export interface Prose {
  block(text: string): Markup;
  inline(line: string): Markup;
}

/** A cell with more characters than this is given room, and the table scrolls. */
const SHORT_CELL = 12;

/** A number, with its separators and its unit. */
const FIGURE = /([-+$€£]?\d[\d.,:/-]{0,24}[%A-Za-z]{0,4})/;

type TextMarkup = (text: string) => Markup;

const asItIs: TextMarkup = (text) => markup`${text}`;

/** In print a table's words may break anywhere to fit the page, but half a number reads as another. */
const withWholeFigures: TextMarkup = (text) =>
  markup`${
    text.split(FIGURE).map((piece, index) =>
      index % 2 ? markup`<span class="figure">${piece}</span>` : piece
    )
  }`;

function linked(text: string, chain: Chain, plain: TextMarkup): Markup {
  let end = 0;
  const links = referencesIn(text).filter(({ step }) => step === undefined || chain.steps[step])
    .map(({ index, text: words, step }) => {
      const before = plain(text.slice(end, index));
      end = index + words.length;
      return step === undefined
        ? markup`${before}<a href="${words}" rel="noopener noreferrer">${words}</a>`
        : markup`${before}<a href="#step-${step}">${words}</a>`;
    });
  return markup`${links}${plain(text.slice(end))}`;
}

export function proseFor(chain: Chain): Prose {
  function spansMarkup(spans: readonly Span[], plain: TextMarkup): Markup[] {
    return spans.map((span) => {
      if (span.type === "bold") return markup`<strong>${spansMarkup(span.spans, plain)}</strong>`;
      return span.type === "code"
        ? markup`<code>${plain(span.text)}</code>`
        : linked(span.text, chain, plain);
    });
  }
  const inline = (line: string): Markup => markup`${spansMarkup(spansOf(line), asItIs)}`;
  const inCell = (text: string): Markup[] => spansMarkup(spansOf(text), withWholeFigures);
  const lines = (all: readonly string[]): Markup[] =>
    all.map((line, index) => markup`${index > 0 && "\n"}${inline(line)}`);

  function table([head = [], ...body]: readonly string[][]): Markup {
    const width = body.reduce((most, { length }) => Math.max(most, length), 0);
    const cell = (text: string): Markup =>
      markup`<td${text.length > SHORT_CELL && markup` class="long"`}>${inCell(text)}</td>`;
    const titles = Array.from(
      { length: Math.max(width, head.length) },
      (_, column) => markup`<th>${inCell(head[column] ?? "")}</th>`,
    );
    return markup`<div class="table" tabindex="0"><table><thead><tr>${titles}</tr></thead><tbody>${
      body.map((row) => markup`<tr>${row.map(cell)}</tr>`)
    }</tbody></table></div>`;
  }

  function blockMarkup(block: ProseBlock): Markup {
    switch (block.type) {
      case "lines":
        return markup`<p>${lines(block.lines)}</p>`;
      case "heading":
        // A step's heading must not pass for one of the page's.
        return markup`<p class="subhead">${inline(block.text)}</p>`;
      case "code":
        return markup`<pre data-language="${block.language}"><code>${
          block.lines.join("\n")
        }</code></pre>`;
      case "table":
        return table(block.rows);
      case "list":
        return markup`<ul>${
          block.items.map(({ marker, indent, lines: all }) =>
            markup`<li data-marker="${marker}" data-depth="${Math.min(3, Math.ceil(indent / 3))}">${
              lines(all)
            }</li>`
          )
        }</ul>`;
    }
  }

  return {
    block: (text) => markup`<div class="prose" dir="auto">${blocksOf(text).map(blockMarkup)}</div>`,
    inline,
  };
}
