// Steps with Fourier transforms and their windows.
import { range } from '../../random.ts';
import type { Shaped, Value } from '../program.ts';
import { isStatic, leastOf, volume } from '../sizes.ts';
import { apply, flag, isSingle, levelled, maybe, ofRank, op, scalar, tamed, withAxes, type Step } from './builder.ts';

const isShort = ({ shape }: Shaped): boolean => isStatic(shape.slice(1)) && volume(shape) <= 200;

/** An FFT's error goes with the size of the whole signal, and not of each bin. */
const LEVEL = 256;

const transform: Step = (graph) => {
  const { random, opset } = graph;
  const x = opset >= 17 ? ofRank(graph, random.between(2, 3), isSingle, isShort) : undefined;
  if (!x) return undefined;
  const [rank, isReal] = [x.shape.length, random.chance(0.6)];
  const parts = range(isReal ? 1 : 2).map((at) =>
    withAxes(graph, 'Unsqueeze', tamed(graph, at === 0 ? x : graph.operand(x), 4), [...x.shape, 1], [-1]),
  );
  const signal = op(graph, 'Concat', parts, { ...x, shape: [...x.shape, parts.length] }, { axis: -1 });
  const [axis, onesided] = [random.between(1, rank - 1), isReal && flag(graph)];
  const stated = maybe(graph, () => random.between(2, 17));
  const length = stated ?? leastOf(x.shape[axis]);
  const result = { ...x, shape: [...x.shape.with(axis, onesided ? (length >> 1) + 1 : length), 2] };
  const named = random.chance(0.5) ? axis : axis - rank - 1;
  const integers = [stated, opset >= 20 ? named : undefined].map((each) =>
    each ? scalar(graph, 'i64', each) : undefined,
  );
  const attributes = { onesided, inverse: !onesided && flag(graph), axis: opset < 20 ? named : undefined };
  return levelled(graph, op(graph, 'DFT', [signal, ...integers], result, attributes), LEVEL);
};

const frames: Step = (graph) => {
  const { random } = graph;
  const x = graph.opset >= 17 ? ofRank(graph, 2, isSingle, isShort) : undefined;
  const length = x ? leastOf(x.shape[1]) : 0;
  if (!x || length < 4) return undefined;
  const [size, hop, onesided] = [random.between(3, Math.min(length, 16)), random.between(2, 5), flag(graph)];
  const name = `${random.pick(['Hann', 'Hamming', 'Blackman'])}Window`;
  // The ends of a computed window are 0 only roughly.
  const raised = (): Value =>
    apply(
      graph,
      'Add',
      graph.structural(
        op(graph, name, [scalar(graph, 'i64', size)], { ...x, shape: [size] }, { periodic: flag(graph) }),
      ),
      1,
    );
  const signal = withAxes(graph, 'Unsqueeze', tamed(graph, x, 4), [...x.shape, 1], [2]);
  const inputs = [signal, scalar(graph, 'i64', hop), maybe(graph, raised), scalar(graph, 'i64', size)];
  const shape = [x.shape[0], Math.floor((length - size) / hop) + 1, onesided === false ? size : (size >> 1) + 1, 2];
  return levelled(graph, op(graph, 'STFT', inputs, { ...x, shape }, { onesided }), LEVEL);
};

export const signalSteps: readonly Step[] = [transform, frames];
