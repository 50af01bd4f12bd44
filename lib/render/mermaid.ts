/** The chain as a Mermaid flowchart, folded until it is within Mermaid's default limits. */
import { asLines, oneLine } from "../base/text/safe.ts";
import { cutToLength } from "../base/text/shorten.ts";
import { plural } from "../base/text/wording.ts";
import { allSteps } from "../chain/chain.ts";
import { kindLabel } from "../chain/labels.ts";
import { appearanceOf, stepStatus } from "../chain/status.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { completeCount, outline, type Thought } from "../tree/tree.ts";
import { type Connection, connectionsOf } from "./connections.ts";

const MOST_CHARACTERS = 50_000;
const MOST_EDGES = 500;
const LABEL_LENGTH = 70;

const STYLES: Record<string, string> = {
  void: "stroke-dasharray:4 3,color:#777",
  stale: "stroke:#b45309,stroke-width:3px",
  out: "stroke:#b91c1c,stroke-width:3px",
  done: "stroke:#15803d,stroke-width:3px",
};

interface Drawing {
  nodes: { id: string; label: string; style?: string }[];
  edges: string[];
}

/** Only letters, digits and a little punctuation go in as they are; the rest become entities. */
function escapeLabel(text: string): string {
  return text.replace(
    /[^A-Za-z\d ,.?'/()\x80-\uffff-]|(?<=direction) |[¶°ß]/gi,
    (character) => `#${character.charCodeAt(0)};`,
  );
}

function short(text: string): string {
  return cutToLength(oneLine(text.slice(0, 400)), LABEL_LENGTH);
}

function stepNode(view: ChainView, step: Step): Drawing["nodes"][number] {
  const { standing } = view;
  const verdict = appearanceOf(stepStatus(view, step.step).status);
  const notes = [
    verdict === "live" || verdict === "open" ? undefined : verdict,
    kindLabel(standing, step),
  ].filter(Boolean);
  const style = {
    retracted: "void",
    revised: "void",
    refuted: "void",
    stale: "stale",
    "ruled out": "out",
    open: undefined,
    live: step.done && "done",
  }[verdict];
  return {
    id: `s${step.step}`,
    label: `Step ${step.step}${notes.length > 0 ? ` (${notes.join(", ")})` : ""} - ${
      short(step.text)
    }`,
    style,
  };
}

/** Runs of up to `span` steps, which become one node each. A step in `apart` is never folded. */
function groupSteps(steps: readonly Step[], span: number, apart: ReadonlySet<number>): Step[][] {
  const groups: Step[][] = [];
  for (const step of steps) {
    const group = groups.at(-1);
    const joins = group && group.length < span && !apart.has(step.step) &&
      !apart.has(group[0]?.step ?? 0);
    if (joins) group.push(step);
    else groups.push([step]);
  }
  return groups;
}

function drawSteps(
  view: ChainView,
  groups: readonly Step[][],
  connections: readonly Connection[],
): Drawing {
  const nodeOf = new Map<number, string>();
  const nodes = groups.flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const node = group.length === 1 ? stepNode(view, first) : {
      id: `s${first.step}`,
      label: `Steps ${first.step}-${group.at(-1)?.step} (${plural(group.length, "step")} folded)`,
    };
    for (const { step } of group) nodeOf.set(step, node.id);
    return [node];
  });
  const edges = connections.flatMap(({ from, to, type }) => {
    const [earlier, later] = [nodeOf.get(from), nodeOf.get(to)];
    if (earlier === later) return [];
    if (type === "next") return [`${earlier} --> ${later}`];
    if (type === "fork") {
      return [
        `${earlier} -->|"branch ${
          escapeLabel(short(view.chain.steps[to]?.branch ?? ""))
        }"| ${later}`,
      ];
    }
    return [
      type === "because" ? `${earlier} -.->|premise| ${later}` : `${later} ==>|${type}| ${earlier}`,
    ];
  });
  return {
    nodes,
    edges: [...nodes.slice(0, 1).map(({ id }) => `goal --> ${id}`), ...new Set(edges)],
  };
}

/** The `most` thoughts nearest the top. Each says how many are folded under it. */
function drawTree(tops: readonly Thought[], most: number): Drawing {
  const shown = outline(tops).sort((a, b) => a.depth - b.depth).slice(0, most);
  const ids = new Map(shown.map((thought, index) => [thought, `t${index}`]));
  const folded = (thoughts: readonly Thought[]): string => {
    const hidden = outline(thoughts.filter((thought) => !ids.has(thought)));
    return hidden.length > 0 ? `${hidden.length} more folded, ${completeCount(hidden)} done` : "";
  };
  const nodes = shown.map((thought) => {
    const notes = [thought.complete ? "done" : "open", folded(thought.children)].filter(Boolean)
      .join(", ");
    return {
      id: ids.get(thought) ?? "",
      label: `Thought ${short(thought.id)} (${notes}) - ${short(thought.text)}`,
      style: thought.complete ? "done" : undefined,
    };
  });
  const edges = shown.map((thought) =>
    `${thought.parent ? ids.get(thought.parent) : "goal"} --- ${ids.get(thought)}`
  );
  const rest = folded(tops);
  return rest
    ? {
      nodes: [...nodes, { id: "rest", label: `Thoughts (${rest})` }],
      edges: [...edges, "goal --- rest"],
    }
    : { nodes, edges };
}

function compose(goal: string, drawings: readonly Drawing[]): string {
  const nodes = drawings.flatMap((drawing) => drawing.nodes);
  const classes = Object.entries(STYLES).flatMap(([name, style]) => {
    const members = nodes.filter((node) => node.style === name).map(({ id }) => id);
    return members.length > 0
      ? [`classDef ${name} ${style}`, `class ${members.join(",")} ${name}`]
      : [];
  });
  const body = [
    `goal(["${escapeLabel(`Goal - ${short(goal)}`)}"])`,
    ...nodes.map(({ id, label }) => `${id}["${escapeLabel(label)}"]`),
    ...drawings.flatMap(({ edges }) => edges),
    ...classes,
  ];
  return asLines(["flowchart TD", ...body.map((line) => `  ${line}`)]);
}

/** Steps worth their own node, most of all first: the conclusion, dead ends, ends of links, other kinds. */
function notableSteps(steps: readonly Step[], connections: readonly Connection[]): number[] {
  const having = (test: (step: Step) => unknown): number[] =>
    steps.filter(test).map(({ step }) => step).reverse();
  const ends = (types: readonly string[]): number[] =>
    connections.filter(({ type }) => types.includes(type)).flatMap(({ from, to }) => [from, to])
      .reverse();
  const firstAndLast = [steps.at(-1), steps[0]].flatMap((step) => step?.step ?? []);
  return [
    ...new Set([
      ...firstAndLast,
      ...having(({ kind }) => kind === "dead-end"),
      ...ends(["revises", "refutes"]),
      ...ends(["fork"]),
      ...having(({ kind }) => kind),
    ]),
  ];
}

export function renderMermaid(view: ChainView): string {
  const { chain } = view;
  const steps = allSteps(chain);
  const connections = connectionsOf(view);
  const notable = notableSteps(steps, connections);
  // Each round allows fewer nodes. With a handful, every limit is met.
  for (let room = MOST_EDGES;; room = Math.floor(room * 0.8)) {
    const apart = new Set(notable.slice(0, room / 3));
    const span = steps.length <= room ? 1 : Math.ceil(steps.length / Math.min(40, room / 3));
    const drawings = [
      drawSteps(view, groupSteps(steps, span, apart), connections),
      drawTree(chain.tree.tops, room),
    ];
    const text = compose(chain.header.goal, drawings);
    const edges = drawings.reduce((count, drawing) => count + drawing.edges.length, 0);
    if (text.length <= MOST_CHARACTERS && edges < MOST_EDGES) return text;
  }
}
