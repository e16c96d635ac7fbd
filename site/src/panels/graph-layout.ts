// Imported lazily, with dagre.

import dagre from "@dagrejs/dagre";
import type { Graph } from "../evaluator/protocol.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  boxes: Box[];
  /** An SVG path for each edge. */
  paths: string[];
}

interface Point {
  x: number;
  y: number;
}

const CHARACTER_WIDTH = 7.3;

export function layOut({ nodes, edges }: Graph): Layout {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "TB", nodesep: 14, ranksep: 38, marginx: 16, marginy: 16 });
  const boxes = nodes.map(({ address }, index) => {
    const box = { x: 0, y: 0, width: address.length * CHARACTER_WIDTH + 18, height: 26 };
    graph.setNode(String(index), box);
    return box;
  });
  const routes = edges.map(({ from, to }) => {
    const route = { points: [] as Point[] };
    graph.setEdge(String(from), String(to), route);
    return route;
  });
  dagre.layout(graph);
  const { width, height } = graph.graph();
  return { width, height, boxes, paths: routes.map(({ points }) => curve(points)) };
}

/** A smooth line that starts and ends at the outer points, and is drawn towards the inner ones. */
function curve([start, ...rest]: Point[]): string {
  const end = rest.at(-1);
  if (!start || !end) return "";
  const bends = rest.slice(0, -1).map(({ x, y }, index) => {
    const next = rest[index + 1] as Point;
    return next === end ? `Q${x} ${y} ${end.x} ${end.y}` : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return `M${start.x} ${start.y}${bends.join("") || `L${end.x} ${end.y}`}`;
}
