/** A step's Markdown as HTML, with raw HTML and images off and step references as links. */
import MarkdownIt from "markdown-it";
import { printable } from "../../base/text/safe.ts";
import type { Chain } from "../../chain/chain.ts";
import { escapeHtml, Markup } from "./markup.ts";

export interface Prose {
  block(text: string): Markup;
  inline(text: string): Markup;
}

/** "#7", "step 7", or "steps 7, 10 and 11". */
const REFERENCES =
  /((?<![\w&#])#\d{1,6}\b|\b[Ss]teps? \d{1,6}\b(?:(?:, | and |, and )\d{1,6}\b){0,20})/;

function linkReferences(text: string, chain: Chain): string {
  return text.split(REFERENCES).map((piece, index) => {
    if (index % 2 === 0) return escapeHtml(piece);
    // After a singular "step 7", another number is not a step.
    const pattern = /^steps/i.test(piece) ? /\d+/g : /^(?:#|step )\d+/i;
    return piece.replace(pattern, (words) => {
      const number = Number(/\d+/.exec(words)?.[0]);
      return chain.steps[number] ? `<a href="#step-${number}">${words}</a>` : words;
    });
  }).join("");
}

export function proseFor(chain: Chain): Prose {
  // Without `reference`, a line such as `[x]: y` is shown rather than swallowed as a definition.
  const markdown = new MarkdownIt({ html: false, breaks: true }).disable([
    "image",
    "reference",
    "entity",
    "lheading",
  ]);
  markdown.validateLink = (url: string): boolean => /^(https?:\/\/|mailto:)/i.test(url);
  let isInLink = false;
  const { rules } = markdown.renderer;
  rules.text = (tokens, index) => {
    const content = tokens[index]?.content ?? "";
    return isInLink ? escapeHtml(content) : linkReferences(content, chain);
  };
  rules.link_open = (tokens, index) => {
    isInLink = true;
    return `<a href="${
      escapeHtml(String(tokens[index]?.attrGet("href")))
    }" rel="noopener noreferrer">`;
  };
  rules.link_close = () => {
    isInLink = false;
    return "</a>";
  };
  // A step's heading must not pass for one of the page's.
  rules.heading_open = () => '<p class="subhead">';
  rules.heading_close = () => "</p>";
  // Alignment comes as a style attribute, which the page's policy forbids.
  rules.th_open = () => "<th>";
  rules.td_open = () => "<td>";
  return {
    block: (text) => new Markup(markdown.render(printable(text))),
    inline: (text) => new Markup(markdown.renderInline(printable(text))),
  };
}
