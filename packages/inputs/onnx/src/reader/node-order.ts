// Orders a graph's nodes so that each follows those that it reads. Files should have them so, and not all do.
import { InvalidInputError } from '@weft/ir-core';
import type { Graph, Node } from './model.ts';

function subgraphsOf({ attributes }: Node): Graph[] {
  return [...attributes.values()].flatMap((attribute) => (attribute.kind === 'graph' ? [attribute.graph] : []));
}

/** A node's inputs, and what its subgraphs take from around them. */
export function namesReadBy(node: Node): readonly string[] {
  return [...node.inputs, ...subgraphsOf(node).flatMap(capturedBy)];
}

function capturedBy({ inputs, outputs, initializers, nodes }: Graph): string[] {
  const own = new Set([...inputs, ...initializers.map(({ name }) => name), ...nodes.flatMap((node) => node.outputs)]);
  return [...new Set([...nodes.flatMap(namesReadBy), ...outputs])].filter((name) => !own.has(name));
}

/** Nodes that are in order stay so. The search has a stack of its own, since a chain may be as long as the graph. */
export function inOrder(nodes: readonly Node[]): Node[] {
  const producers = new Map<string, Node>();
  for (const node of nodes)
    for (const name of node.outputs) if (name !== '' && !producers.has(name)) producers.set(name, node);

  const [ordered, open] = [new Set<Node>(), new Set<Node>()];
  const path: { node: Node; unread: string[] }[] = [];
  const enter = (node: Node | undefined): void => {
    if (!node || ordered.has(node)) return;
    if (open.has(node)) throw cycleError(path.slice(path.findIndex((step) => step.node === node)));
    open.add(node);
    path.push({ node, unread: namesReadBy(node).toReversed() });
  };
  for (const node of nodes) {
    enter(node);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const name = step.unread.pop();
      if (name !== undefined) enter(producers.get(name));
      else {
        ordered.add(step.node);
        path.pop();
      }
    }
  }
  return [...ordered];
}

const LONGEST_CYCLE_SHOWN = 6;

function cycleError(cycle: readonly { node: Node }[]): InvalidInputError {
  const names = cycle.map(({ node }) => `'${node.name}'`);
  const shown = names.length > LONGEST_CYCLE_SHOWN ? [...names.slice(0, LONGEST_CYCLE_SHOWN), '...'] : names;
  return new InvalidInputError(
    `the graph has a cycle, in which each node reads the next: ${[...shown, names[0]].join(', ')}`,
  );
}
