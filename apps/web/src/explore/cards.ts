// What is drawn for each node of a dispatch graph.
import type { GraphNode } from '../workers/dispatch-graph.ts';
import type { Kernel } from '../workers/explore.ts';
import type { Box } from '../workers/layout.ts';

/** Labels are in a font of fixed width, so that a node's size is known without measuring it. */
const CHARACTER_WIDTH = 7.3;
const LONGEST_LINE = 34;
export const LINE_HEIGHT = 17;
export const PADDING = { across: 14, down: 7 };

/**
 * A mask that every layer of a decoder reads would be a ribbon of edges down the whole graph, which is slow to lay out and
 * tells nothing. A reader that is this many layers below a tensor's first reader names it instead.
 */
const LONGEST_REACH = 16;

export interface Card extends Box {
  readonly kind: GraphNode['kind'];
  readonly lines: readonly string[];
  /** The nodes from which an edge is drawn. */
  readonly sources: readonly number[];
}

export function cardsOf(nodes: readonly GraphNode[], kernels: readonly Kernel[]): Card[] {
  const templates = new Map<string | undefined, string[]>();
  for (const { executable, template } of kernels)
    if (template) templates.set(executable, [...new Set(templates.get(executable)).add(template)]);
  const [depths, firstReads] = [new Array<number>(), nodes.map(() => Infinity)];
  for (const [at, { sources }] of nodes.entries()) {
    depths[at] = 1 + sources.reduce((deepest, source) => Math.max(deepest, depths[source]), 0);
    for (const source of sources) firstReads[source] = Math.min(firstReads[source], depths[at]);
  }
  return nodes.map(({ kind, name, types, sources }, at) => {
    const isFar = (source: number) => depths[at] - firstReads[source] > LONGEST_REACH;
    const far = sources.filter(isFar).map((source) => `← ${nodes[source].name}`);
    const full = [(kind === 'dispatch' && templates.get(name)?.join(' + ')) || '', name, types, ...far].filter(Boolean);
    const lines = full.map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 1)}…` : line));
    return {
      kind,
      lines,
      sources: sources.filter((source) => !isFar(source)),
      width: Math.max(0, ...lines.map(({ length }) => length)) * CHARACTER_WIDTH + 2 * PADDING.across,
      height: lines.length * LINE_HEIGHT + 2 * PADDING.down,
    };
  });
}
