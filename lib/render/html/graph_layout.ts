/** Where the graph's lines run: lanes for the main line and branches, and tracks beside them for links. */
import { allSteps } from "../../chain/chain.ts";
import type { ChainView } from "../../chain/view.ts";
import { type Connection, connectionsOf } from "../connections.ts";

const MOST_LANES = 6;
const MOST_TRACKS = 5;

/** A vertical line from its first stop to its last. At each stop it meets that step's node. */
export interface Strand {
  /** Lanes count up from the main line's 0, tracks down from -1. */
  column: number;
  style: "main" | "branch" | "revision" | "premise";
  stops: number[];
}

export interface GraphLayout {
  strands: Strand[];
  /** For each step, the column of its node. */
  columns: Map<number, number>;
  lanes: number;
  tracks: number;
}

type Unplaced = Omit<Strand, "column">;

/** Gives each the first column that is free over its whole length, or `undefined` if none is. */
function place(strands: readonly Unplaced[], most: number): (number | undefined)[] {
  const taken: Uint8Array[] = [];
  const rows = strands.reduce((last, { stops }) => Math.max(last, stops.at(-1) ?? 0), 0) + 1;
  return strands.map(({ stops }) => {
    const [from = 0, to = 0] = [stops[0], stops.at(-1)];
    for (let column = 0; column < most; column++) {
      const used = taken[column] ??= new Uint8Array(rows);
      if (used.subarray(from, to + 1).includes(1)) continue;
      used.fill(1, from, to + 1);
      return column;
    }
    return undefined;
  });
}

/** All of one step's premises share a strand. Revisions are placed first, then the shorter ones. */
function linkStrands(connections: readonly Connection[]): Unplaced[] {
  const revisions = connections.filter(({ type }) => type === "revises" || type === "refutes")
    .map(({ from, to }): Unplaced => ({ style: "revision", stops: [from, to] }));
  const premises = [
    ...Map.groupBy(connections.filter(({ type }) => type === "because"), ({ to }) => to),
  ]
    .map(([to, edges]): Unplaced => ({
      style: "premise",
      stops: [...edges.map(({ from }) => from).sort((a, b) => a - b), to],
    }));
  const length = ({ stops }: Unplaced): number => (stops.at(-1) ?? 0) - (stops[0] ?? 0);
  return [revisions, premises].flatMap((group) => group.sort((a, b) => length(a) - length(b)));
}

export function layOutGraph(view: ChainView): GraphLayout {
  const connections = connectionsOf(view);
  const forks = new Map(
    connections.filter(({ type }) => type === "fork").map(({ from, to }) => [to, from]),
  );
  const lines = Map.groupBy(allSteps(view.chain), ({ branch }) => branch);
  const numbersOn = (name: string | undefined): number[] =>
    lines.get(name)?.map(({ step }) => step) ?? [];
  const columns = new Map(numbersOn(undefined).map((step) => [step, 0]));
  const strands: Strand[] = [{ column: 0, style: "main", stops: numbersOn(undefined) }];

  const branches = [...lines.keys()].filter((name) => name !== undefined).map((name) => {
    const own = numbersOn(name);
    const fork = forks.get(own[0] ?? 0);
    return { own, style: "branch" as const, stops: fork === undefined ? own : [fork, ...own] };
  });
  // A branch or link for which there is no room is not drawn; each step names its own in words.
  place(branches, MOST_LANES - 1).forEach((lane, index) => {
    const { own = [], stops = [] } = branches[index] ?? {};
    for (const step of own) columns.set(step, lane === undefined ? MOST_LANES : lane + 1);
    if (lane !== undefined) strands.push({ column: lane + 1, style: "branch", stops });
  });
  const links = linkStrands(connections);
  place(links, MOST_TRACKS).forEach((track, index) => {
    const link = links[index];
    if (link && track !== undefined) strands.push({ ...link, column: -1 - track });
  });
  return {
    strands,
    columns,
    lanes: 1 + [...new Set(columns.values())].reduce((most, column) => Math.max(most, column), 0),
    tracks: -strands.reduce((least, { column }) => Math.min(least, column), 0),
  };
}
