// Steps that take tensors apart along their axes, join them and pad them, directly or through sequences.
import { range } from '../../random.ts';
import { hasAxes, type Shaped, type Value } from '../program.ts';
import { derived, leastOf, mayBeEmpty, sumOf, volume, type Size } from '../sizes.ts';
import { anyAxis, blurred, floatOption, isPlain, isReal, limited, list, maybe, op, ops } from './builder.ts';
import { scalar, sizeList, spelled, type Graph, type Step } from './builder.ts';

const hasPlainAxes = (x: Shaped): boolean => isPlain(x) && hasAxes(x);

function someAxes(graph: Graph, x: Shaped): number[] {
  const { random } = graph;
  return random.shuffle(range(x.shape.length)).slice(0, random.between(1, x.shape.length));
}

function sliceLength(size: number, start: number, end: number, step: number): number {
  const clamp = (at: number, least: number, most: number): number =>
    Math.min(Math.max(at < 0 ? at + size : at, least), most);
  const span =
    step > 0 ? clamp(end, 0, size) - clamp(start, 0, size) : clamp(end, -1, size - 1) - clamp(start, 0, size - 1);
  return size === 0 ? 0 : Math.max(0, Math.ceil(span / step));
}

const slice: Step = (graph) => {
  const { random, opset } = graph;
  const x = graph.choose(hasPlainAxes);
  if (!x) return undefined;
  const [axes, type] = [someAxes(graph, x), opset >= 10 && random.chance(0.2) ? 'i32' : 'i64'] as const;
  const greatest = type === 'i32' ? 2n ** 31n - 1n : opset < 10 ? 2n ** 40n : 2n ** 63n - 1n;
  const ranges = axes.map((axis) => {
    const size = leastOf(x.shape[axis]);
    const step = opset < 10 ? 1 : random.pick([1, 1, 1, 1, 2, 3, -1, -1, -2, 40]);
    const bound = (at: number): bigint => BigInt(at < size && random.chance(0.4) ? at - size : at);
    const low = random.chance(0.2) ? -greatest - random.pick([0n, 1n]) : bound(random.between(0, size >> 1));
    const high = random.chance(0.3) ? random.pick([greatest, 1000n]) : bound(random.between((size + 1) >> 1, size + 1));
    const [start, end] = step > 0 !== random.chance(0.03) ? [low, high] : [high, low];
    // To onnxruntime the greatest integer is the far end, whichever way the step goes.
    return { start, end: graph.isPortable && step < 0 && end === greatest ? 1000n : end, step };
  });
  const shape = x.shape.map((size, axis) => {
    const own = ranges[axes.indexOf(axis)];
    return own ? derived([size], (n) => sliceLength(n, Number(own.start), Number(own.end), own.step)) : size;
  });
  const [starts, ends] = [ranges.map(({ start }) => start), ranges.map(({ end }) => end)];
  const isLeading = axes.every((axis, at) => axis === at) && random.chance(0.5);
  const named = isLeading ? undefined : axes.map((axis) => spelled(graph, axis, shape.length));
  if (opset < 10)
    return op(
      graph,
      'Slice',
      [x],
      { ...x, shape },
      { starts: starts.map(Number), ends: ends.map(Number), axes: named },
    );
  const steps =
    ranges.some(({ step }) => step !== 1) || random.chance(0.5) ? ranges.map(({ step }) => step) : undefined;
  const lateCount = random.chance(0.2) ? random.between(1, 4) : 0;
  const lists = [starts, ends, named, steps].map((items, at) => items && list(graph, items, type, at < lateCount));
  return op(graph, 'Slice', [x, ...lists], { ...x, shape: blurred(shape, lateCount > 0) });
};

const concat: Step = (graph) => {
  const x = graph.choose(hasPlainAxes);
  if (!x) return undefined;
  const axis = anyAxis(graph, x);
  const others = range(graph.random.pick([0, 1, 1, 1, 2, 3])).map(() => {
    const [size] = graph.sizes(1, graph.capacity / volume(x.shape.with(axis, 1)));
    return graph.operand({ ...x, shape: graph.random.chance(0.4) ? x.shape : x.shape.with(axis, size) });
  });
  const parts = graph.random.shuffle([x, ...others]);
  const shape = x.shape.with(axis, sumOf(parts.map((part) => part.shape[axis])));
  return op(graph, 'Concat', parts, { ...x, shape }, { axis: spelled(graph, axis, shape.length) });
};

const split: Step = (graph) => {
  const { random, opset } = graph;
  const x = graph.choose(hasPlainAxes);
  if (!x) return undefined;
  const [at, count] = [anyAxis(graph, x), random.between(1, 3)];
  const [whole, axis] = [x.shape[at], spelled(graph, at, x.shape.length)];
  const parts = (sizes: readonly Size[]): Shaped[] => sizes.map((size) => ({ ...x, shape: x.shape.with(at, size) }));
  if (random.chance(0.4)) {
    const sizes = range(count).map((part) =>
      derived([whole], (n) => Math.min(Math.ceil(n / count), n - part * Math.ceil(n / count))),
    );
    if (
      sizes.some((size) => leastOf(size) < 1) ||
      (opset < 18 && volume([derived([whole], (n) => (n % count) + 1)]) > 1)
    )
      return undefined;
    return ops(graph, 'Split', [x], parts(sizes), { axis, num_outputs: opset >= 18 ? count : undefined });
  }
  const first = range(count - 1).map(() => random.between(0, Math.floor(leastOf(whole) / (count - 1))));
  if (opset >= 13 && typeof whole !== 'number') {
    const taken = first.reduce((a, b) => a + b, 0);
    const rest = op(graph, 'Sub', [sizeList(graph, [whole]), list(graph, [taken])], { type: 'i64', shape: [1] });
    const lists = [list(graph, first), graph.structural(rest)];
    const sizes = graph.structural(op(graph, 'Concat', lists, { ...rest, shape: [count] }, { axis: 0 }));
    return ops(graph, 'Split', [x, sizes], parts([...first, derived([whole], (n) => n - taken)]), { axis });
  }
  if (typeof whole !== 'number') return undefined;
  const sizes = [...first, first.reduce((rest, size) => rest - size, whole)];
  if (opset < 13) return ops(graph, 'Split', [x], parts(sizes), { axis, split: sizes });
  const isLate = random.chance(0.15);
  return ops(graph, 'Split', [x, list(graph, sizes, 'i64', isLate)], parts(blurred(sizes, isLate)), { axis });
};

const pad: Step = (graph) => {
  const { random, opset } = graph;
  const hasType =
    opset < 11
      ? isReal
      : limited(graph, (each) => isPlain(each) && (opset >= 13 || each.type !== 'i1'), 'f64 i8 ui8 i32 i64 ui32 ui64');
  const x = graph.choose((each) => hasType(each) && hasAxes(each) && volume(each.shape) <= graph.capacity);
  if (!x) return undefined;
  const rank = x.shape.length;
  const modes = mayBeEmpty(x.shape)
    ? [undefined]
    : [undefined, 'constant', 'reflect', 'edge', opset >= 19 ? 'wrap' : 'edge'];
  const [mode, padded] = [random.pick(modes), someAxes(graph, x).slice(0, 2)];
  const amounts = x.shape.map((size, axis) => {
    if (!padded.includes(axis)) return [0, 0];
    const length = leastOf(size);
    const crops = range(2).map(() => (length > 4 && random.chance(0.15) ? random.between(1, 2) : 0));
    // onnxruntime reflects or wraps only once.
    const most = (mode === 'reflect' || mode === 'wrap') && graph.isPortable ? length - crops[0] - crops[1] - 1 : 4;
    return crops.map((crop) => (crop > 0 ? -crop : Math.min(random.between(0, 4), most)));
  });
  const shape = x.shape.map((size, axis) => sumOf([size, ...amounts[axis]]));
  const axes = maybe(graph, () => padded, 18);
  const pads = [0, 1].flatMap((side) => (axes ?? range(rank)).map((axis) => amounts[axis][side]));
  if (opset < 11) return op(graph, 'Pad', [x], { ...x, shape }, { mode, pads, value: floatOption(graph, [1.5, -2]) });
  const [value, isLate] = [maybe(graph, () => graph.fresh({ ...x, shape: [] })), random.chance(0.15)];
  const named =
    axes &&
    list(
      graph,
      axes.map((axis) => spelled(graph, axis, rank)),
    );
  return op(
    graph,
    'Pad',
    [x, list(graph, pads, 'i64', isLate), value, named],
    { ...x, shape: blurred(shape, isLate) },
    { mode },
  );
};

const centre: Step = (graph) => {
  const hasType = limited(graph, isPlain, 'f64 i32 i64');
  const x = graph.opset >= 18 ? graph.choose((each) => hasType(each) && hasAxes(each)) : undefined;
  if (!x) return undefined;
  const axes = someAxes(graph, x).slice(0, 2);
  const sizes = axes.map((axis) => Math.max(1, leastOf(x.shape[axis]) + graph.random.between(-3, 3)));
  const shape = x.shape.map((size, axis) => sizes[axes.indexOf(axis)] ?? size);
  const attributes = { axes: axes.map((axis) => spelled(graph, axis, shape.length)) };
  return op(graph, 'CenterCropPad', [x, list(graph, sizes)], { ...x, shape }, attributes);
};

/** Splits a tensor into a sequence, edits that, and reads it. A sequence is written as a tensor with one more axis. */
const sequence: Step = (graph) => {
  const { random } = graph;
  const hasType = limited(graph, isPlain, 'f64 i32 i64');
  const x =
    graph.opset >= 12 ? graph.choose((each) => hasType(each) && hasAxes(each) && !mayBeEmpty(each.shape)) : undefined;
  if (!x) return undefined;
  const at = anyAxis(graph, x);
  const [item, axis] = [{ ...x, shape: x.shape.toSpliced(at, 1) }, spelled(graph, at, x.shape.length)];
  if (volume([x.shape[at]]) > 9 || (graph.isPortable && x.type === 'f16')) return undefined;
  let length = x.shape[at];
  const made = (name: string, inputs: (Value | undefined)[], change: number, attributes = {}): Value => {
    length = sumOf([length, change]);
    return graph.structural(op(graph, name, inputs, { ...x, shape: [1, length, ...item.shape] }, attributes));
  };
  const position = (): Value => scalar(graph, 'i64', random.between(-leastOf(length), leastOf(length) - 1));
  let items = made('SplitToSequence', [x], 0, { axis, keepdims: false });
  const isKnown = typeof length === 'number';
  if (random.chance(0.5))
    items = made('SequenceInsert', [items, graph.operand(item), isKnown ? maybe(graph, position) : undefined], 1);
  if (isKnown && leastOf(length) > 1 && random.chance(0.4))
    items = made('SequenceErase', [items, maybe(graph, position)], -1);
  if (random.chance(0.15)) return op(graph, 'SequenceLength', [items], { type: 'i64', shape: [] });
  if (random.chance(0.4)) return op(graph, 'SequenceAt', [items, position()], item);
  const place = anyAxis(graph, x);
  const attributes = { axis: spelled(graph, place, x.shape.length), new_axis: true };
  return op(graph, 'ConcatFromSequence', [items], { ...x, shape: item.shape.toSpliced(place, 0, length) }, attributes);
};

export const sliceSteps: readonly Step[] = [slice, slice, slice, concat, concat, split, pad, pad, centre, sequence];
