/**
 * The graph, drawn a row at a time: each step carries its own slice, as tall as its text. So it
 * needs no script, and stays joined up under the filter, at any width, and in print.
 */
import type { Appearance } from "../../chain/status.ts";
import type { GraphLayout, Strand } from "./graph_layout.ts";
import { type Markup, markup } from "./markup.ts";

/** In px: how far down its row a node sits, and how tall the band is that holds the curves. */
const NODE_Y = 22;
const BAND = 2 * NODE_Y;
/** A column's width in the band's own units. The band is stretched to whatever the page allows. */
const UNIT = 10;

export type Mark = Appearance | "conclusion";

/** A different shape for each, so that none is told by colour alone. */
export function markShape(mark: Mark): Markup {
  switch (mark) {
    case "conclusion":
      return markup`<circle class="solid" r="9"/><path class="glyph" d="M-4 0l3 3 5-6"/>`;
    case "stale":
      return markup`<path class="solid" d="M0-9l9 16h-18z"/><path class="glyph" d="M0-3v4M0 4v.5"/>`;
    case "ruled out":
      return markup`<rect class="solid" x="-7" y="-7" width="14" height="14" rx="3"/><path class="glyph" d="M-3-3l6 6M3-3l-6 6"/>`;
    case "open":
      return markup`<path class="hollow" d="M0-7l7 7-7 7-7-7z"/>`;
    case "live":
      return markup`<circle class="solid" r="5"/>`;
    default:
      return markup`<circle class="hollow" r="6"/><path class="hollow" d="M-4 4l8-8"/>`;
  }
}

export function markClass(mark: Mark): string {
  return `is-${mark.replace(" ", "-")}`;
}

export class Graph {
  /** For each row, the strands that cross it. */
  readonly #crossing: Strand[][] = [];
  readonly #stops = new Map<Strand, Set<number>>();
  readonly columnCount: number;

  constructor(readonly layout: GraphLayout) {
    this.columnCount = layout.lanes + layout.tracks;
    for (const strand of layout.strands.filter(({ stops }) => stops.length > 1)) {
      this.#stops.set(strand, new Set(strand.stops));
      for (let row = strand.stops[0] ?? 1; row <= (strand.stops.at(-1) ?? 0); row++) {
        (this.#crossing[row] ??= []).push(strand);
      }
    }
  }

  #x(column: number): number {
    return (column + this.layout.tracks + 0.5) * UNIT;
  }

  #percent(column: number): string {
    return `${(this.#x(column) / UNIT / this.columnCount * 100).toFixed(2)}%`;
  }

  #bandPath(strand: Strand, row: number): string {
    const x = this.#x(strand.column);
    const node = this.#x(this.layout.columns.get(row) ?? 0);
    const [isFirst, isLast] = [strand.stops[0] === row, strand.stops.at(-1) === row];
    const straight = `M${x} ${isFirst ? NODE_Y : 0}V${isLast ? NODE_Y : BAND}`;
    if (x === node || !this.#stops.get(strand)?.has(row)) return straight;
    if (strand.style === "branch") {
      return `M${node} ${NODE_Y}C${x} ${NODE_Y} ${x} ${NODE_Y + 6} ${x} ${BAND}`;
    }
    const bend = isLast ? -10 : 10;
    const elbow = `M${node} ${NODE_Y}H${x + UNIT * 0.7}Q${x} ${NODE_Y} ${x} ${NODE_Y + bend}V${
      isLast ? 0 : BAND
    }`;
    return isFirst || isLast ? elbow : straight + elbow;
  }

  slice(row: number, mark: Mark): Markup {
    const strands = (this.#crossing[row] ?? []).toSorted((a, b) =>
      Number(a.style === "revision") - Number(b.style === "revision")
    );
    const classOf = ({ style, stops }: Strand): Markup =>
      style === "premise" || style === "revision"
        ? markup`class="${style}" data-of="${stops.at(-1)}"`
        : markup`class="${style}"`;
    const below = strands.filter(({ stops }) => stops.at(-1) !== row).map((strand) => {
      const x = this.#percent(strand.column);
      return markup`<line ${classOf(strand)} x1="${x}" x2="${x}" y1="${BAND}" y2="100%"/>`;
    });
    const band = strands.map((strand) =>
      markup`<path ${classOf(strand)} d="${this.#bandPath(strand, row)}"/>`
    );
    return markup`<svg class="graph" aria-hidden="true">
      ${below}
      <svg height="${BAND}" viewBox="0 0 ${
      this.columnCount * UNIT
    } ${BAND}" preserveAspectRatio="none">${band}</svg>
      <svg class="mark ${markClass(mark)}" x="${
      this.#percent(this.layout.columns.get(row) ?? 0)
    }" y="${NODE_Y}">${markShape(mark)}</svg>
    </svg>`;
  }
}
