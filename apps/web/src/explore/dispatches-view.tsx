// A function's dispatch graph, with the details of one node.
import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { Empty } from '../controls/empty.tsx';
import { current, isDraft } from '../program/programs.ts';
import { counted } from '../quantities.ts';
import { viewChannel } from '../work/channels.ts';
import { JobStatus } from '../work/job-status.tsx';
import { Job } from '../work/job.ts';
import type { DispatchGraph, GraphNode } from '../workers/dispatch-graph.ts';
import type { Kernel } from '../workers/explore.ts';
import type { Layout } from '../workers/layout.ts';
import { cardsOf, type Card } from './cards.ts';
import { GraphDrawing } from './graph-drawing.tsx';
import { kernelName, reveal, view } from './state.ts';

/** The layout library recurses along paths, and its time grows faster than the graph. */
const MOST_NODES = 2000;

const functionName = signal('main');

const channel = viewChannel();
const drawing = new Job<{ nodes: readonly GraphNode[]; cards: readonly Card[]; layout: Layout }>(channel);

function openKernel({ kind, name }: GraphNode): void {
  if (kind !== 'dispatch') return;
  kernelName.value = name;
  view.value = 'kernels';
}

export function DispatchesView({ graphs, kernels }: { graphs: readonly DispatchGraph[]; kernels: readonly Kernel[] }) {
  const { name, nodes } = graphs.find((graph) => graph.name === functionName.value) ?? graphs[0];
  const [position, setPosition] = useState(-1);
  const isDrawable = nodes.length > 0 && nodes.length <= MOST_NODES;
  const draw = () => {
    const cards = cardsOf(nodes, kernels);
    void drawing.start('Laying out', async () => ({ nodes, cards, layout: await channel.call('layOut', cards) }));
  };
  useEffect(() => (isDrawable ? draw() : drawing.stop('idle')), [nodes]);
  useEffect(() => setPosition(-1), [name]);
  useEffect(() => () => drawing.stop('idle'), []);

  const drawn = drawing.result.value;
  const node = drawn?.nodes[position];
  return (
    <div class="dispatches">
      {drawn ? (
        <GraphDrawing
          {...drawn}
          selected={node ? position : -1}
          onSelect={setPosition}
          onOpen={(at) => openKernel(drawn.nodes[at])}
        />
      ) : (
        <Empty title={counted(nodes.length, 'node')}>
          {nodes.length > MOST_NODES && 'That is too many to draw. The IR after the flow phase lists the dispatches.'}
        </Empty>
      )}
      <div class="bar node-bar">
        {graphs.length > 1 && (
          <select
            aria-label="Function"
            value={name}
            onChange={({ currentTarget }) => (functionName.value = currentTarget.value)}
          >
            {graphs.map((graph) => (
              <option key={graph.name} value={graph.name}>
                @{graph.name}
              </option>
            ))}
          </select>
        )}
        {drawing.state.value.kind !== 'done' ? (
          <JobStatus job={drawing} onRetry={draw} />
        ) : node ? (
          <NodeDetails node={node} />
        ) : (
          <p class="muted grow">Choose a dispatch to see its kernel and its line.</p>
        )}
      </div>
    </div>
  );
}

function NodeDetails({ node }: { node: GraphNode }) {
  const { kind, name, types, weights, line, origin } = node;
  const facts = [types, weights && counted(weights, 'constant'), origin && `from ${origin}`].filter(Boolean);
  return (
    <>
      <p class="grow">
        <span class="code">{name}</span> <span class="muted">{facts.map((fact) => ` · ${fact}`)}</span>
      </p>
      {line && isDraft(current.value) && (
        <button type="button" class="small" onClick={() => reveal({ line, column: 1 })}>
          Line {line}
        </button>
      )}
      {kind === 'dispatch' && (
        <button type="button" class="small" onClick={() => openKernel(node)}>
          Kernel
        </button>
      )}
    </>
  );
}
