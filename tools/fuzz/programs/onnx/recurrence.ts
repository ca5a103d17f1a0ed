// Steps with a recurrent cell.
import { range } from '../../random.ts';
import { between, uniform } from '../distributions.ts';
import type { Shaped } from '../program.ts';
import { leastOf, mayBeEmpty, volume, type Size } from '../sizes.ts';
import { flag, floatOption, maybe, ofRank, ops, option, reals, tamed, type Step } from './builder.ts';

const CELLS = [
  { name: 'RNN', gates: 1, activations: 1, states: 1 },
  { name: 'GRU', gates: 3, activations: 2, states: 1 },
  { name: 'LSTM', gates: 4, activations: 3, states: 2 },
];

const layer: Step = (graph) => {
  const { random } = graph;
  const x = ofRank(graph, 3, reals(graph), ({ shape }) => volume(shape) <= 400 && volume(shape.slice(0, 2)) <= 60);
  if (!x || mayBeEmpty(x.shape)) return undefined;
  const { name, gates, activations, states } = random.pick(CELLS);
  // onnxruntime has only the layout in which time is first.
  const layout = graph.isPortable ? undefined : flag(graph, 14);
  const [length, batch] = layout ? [x.shape[1], x.shape[0]] : x.shape;
  const [direction, size] = [option(graph, ['forward', 'reverse', 'bidirectional']), random.between(1, 5)];
  const count = direction === 'bidirectional' ? 2 : 1;
  const weights = (...shape: Size[]) => graph.fresh({ ...x, shape }, uniform(-0.5, 0.5));
  const state: Shaped = { ...x, shape: layout ? [batch, count, size] : [count, batch, size] };
  const inputs = [
    tamed(graph, x, 100),
    weights(count, gates * size, x.shape[2]),
    weights(count, gates * size, size),
    maybe(graph, () => weights(count, 2 * gates * size)),
    maybe(graph, () => graph.fresh({ type: 'i32', shape: [batch] }, between(0, leastOf(length)))),
    ...range(states).map(() => maybe(graph, () => weights(...state.shape))),
    name === 'LSTM' ? maybe(graph, () => weights(count, 3 * size)) : undefined,
  ];
  const named = () => ({ strings: range(count * activations).map(() => random.pick(['Sigmoid', 'Tanh', 'Softsign'])) });
  const attributes = {
    hidden_size: size,
    direction,
    layout,
    clip: random.chance(0.4) ? floatOption(graph, [0.5, 3]) : undefined,
    activations: random.chance(0.25) ? named() : undefined,
    linear_before_reset: name === 'GRU' ? flag(graph) : undefined,
    input_forget: name === 'LSTM' ? flag(graph) : undefined,
  };
  const outputs = { ...x, shape: layout ? [batch, length, count, size] : [length, count, batch, size] };
  return ops(graph, name, inputs, [outputs, ...range(random.between(0, states)).map(() => state)], attributes);
};

export const recurrenceSteps: readonly Step[] = [layer];
