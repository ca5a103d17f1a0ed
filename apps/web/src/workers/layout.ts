// Places a graph's nodes in layers, and routes its edges.
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';

export interface Box {
  readonly width: number;
  readonly height: number;
}

export interface Layout extends Box {
  /** The centre of each node. */
  readonly centres: readonly Point[];
  readonly edges: readonly { readonly from: number; readonly to: number; readonly path: string }[];
}

const MARGIN = 24;
const LAYER_GAP = 48;
const CORNER = 20;
const ARROWHEAD = 7;

export function layOut(nodes: readonly (Box & { readonly sources: readonly number[] })[]): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ nodesep: 24, edgesep: 14, ranksep: LAYER_GAP, marginx: MARGIN, marginy: MARGIN });
  const pairs = nodes.flatMap(({ sources }, to) => sources.map((from) => ({ from, to })));
  for (const [at, { width, height }] of nodes.entries()) graph.setNode(`${at}`, { width, height });
  for (const { from, to } of pairs) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  const boxes = nodes.map((box, at) => {
    const { x = 0, y = 0 } = graph.node(`${at}`);
    return { ...box, x, y };
  });
  const edges = pairs.map(({ from, to }) => {
    const { points = [] } = graph.edge(`${from}`, `${to}`);
    return { from, to, path: route(boxes[from], boxes[to], points.slice(1, -1)) };
  });
  return { width, height, centres: boxes.map(({ x, y }) => ({ x, y })), edges };
}

/** Where an edge that leads towards `x` meets a node's top or bottom. Edges that part ways get places of their own. */
function portOf(node: Box & Point, x: number): number {
  const reach = Math.max(node.width / 2 - CORNER, 0);
  return node.x + Math.min(Math.max((x - node.x) / 5, -reach), reach);
}

/**
 * An SVG path that runs straight down through each layer, and bends in the gaps between them. The waypoints lie in a gap
 * and in a layer by turns.
 */
function route(source: Box & Point, target: Box & Point, waypoints: readonly Point[]): string {
  const lanes = waypoints.filter((_, at) => at % 2 === 1).map(({ x }) => x);
  const xs = [portOf(source, lanes.at(0) ?? target.x), ...lanes, portOf(target, lanes.at(-1) ?? source.x)].map(
    Math.round,
  );
  const bends = xs.slice(1).map((x, at) => {
    const { y } = waypoints[2 * at];
    // The last bend ends early, so that the arrowhead points down.
    const end = y + LAYER_GAP / 2 - (at === lanes.length ? ARROWHEAD : 0);
    return x === xs[at] ? '' : `V${y - LAYER_GAP / 2}C${xs[at]} ${y} ${x} ${y - ARROWHEAD} ${x} ${end}`;
  });
  return `M${xs[0]} ${source.y + source.height / 2}${bends.join('')}V${target.y - target.height / 2}`;
}
