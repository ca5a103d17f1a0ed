// Repeating elements, padding, and moving elements by fixed rules.
import { dims, type Dim } from '@weft/ir-core';
import {
  normaliseAxis,
  pad,
  range,
  readIntegers,
  reduce,
  reverse,
  scan,
  stretch,
  type Shape,
  type Tensor,
} from '@weft/tensor-builder';
import {
  cropAndPadBorders,
  depthToSpace,
  flatten,
  gather,
  interleaveGroups,
  padBorders,
  repeatEach,
  roll,
  runOfEach,
  spaceToDepth,
  tile,
  unsqueeze,
} from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { atLeast1d, axisOf } from './views.ts';

function repeat(x: Tensor, counts: Shape): Tensor {
  return tile(unsqueeze(x, range(counts.length - x.rank)), counts);
}

function flip(x: Tensor, named: readonly number[]): Tensor {
  return reverse(
    atLeast1d(x),
    named.map((dim) => axisOf(x, dim)),
  ).reshape(x.shape);
}

/** Without a dim, an op works on all the elements in row-major order. */
function along(x: Tensor, dim: number | undefined): [source: Tensor, axis: number] {
  return dim === undefined ? [flatten(x), 0] : [x, normaliseAxis(x.builder, dim, x.rank)];
}

/** Each position of `counts`, as many times as it says. */
function repeatedPositions(counts: Tensor, length: Dim | undefined): Tensor {
  const [total] = reduce([counts], [0], [0], ([a], [b]) => [a.add(b)]);
  const ends = scan(counts, 0, (sum, next) => sum.add(next));
  return runOfEach(ends, length ?? readIntegers(total)[0]);
}

/** PyTorch lists the amounts in pairs, from the last dim backward. */
function padded(x: Tensor, amounts: Shape, mode: string, value: Tensor | number = 0): Tensor {
  const { builder, shape } = x;
  if (amounts.length % 2 !== 0 || amounts.length > 2 * x.rank)
    builder.invalid(`${amounts.length} amounts of padding don't suit ${x}`);
  const [low, high] = [0, 1].map((side) => shape.map((_, axis) => amounts.at(2 * (x.rank - 1 - axis) + side) ?? 0));
  if (mode === 'constant') return pad(x, value, { low, high });
  if (mode === 'circular') return cropAndPadBorders(x, 'wrap', low, high);
  if (mode === 'replicate') return padBorders(x, 'edge', low, high);
  if (mode !== 'reflect') builder.invalid(`'${mode}' is not a mode of padding`);
  [...low, ...high].forEach((amount, at) => {
    if (amount === 0) return;
    builder.requireAtMost(amount, dims.sub(shape[at % x.rank], 1), (show) => {
      return `a reflection of ${show(amount)} must be less than dim ${at % x.rank} of ${show(shape)}`;
    });
  });
  return padBorders(x, 'reflect', low, high);
}

export const rearrangements: readonly Definition[] = [
  aten('repeat(Tensor, SymInt[])', ([x, counts]) => repeat(x, counts)),
  aten('tile(Tensor, SymInt[])', ([x, counts]) =>
    repeat(x, [...range(x.rank - counts.length).map(() => 1), ...counts]),
  ),
  aten('repeat_interleave.self_int(Tensor, SymInt, int?, _)', ([x, count, dim]) => repeatEach(...along(x, dim), count)),
  aten('repeat_interleave.Tensor(Tensor, SymInt?)', ([counts, length]) =>
    repeatedPositions(counts, length).convert(counts.type),
  ),
  aten('repeat_interleave.self_Tensor(Tensor, Tensor, int?, SymInt?)', ([x, counts, dim, length]) => {
    const [source, axis] = along(x, dim);
    return gather(source, repeatedPositions(stretch(counts, [source.shape[axis]]), length), axis);
  }),

  aten('flip(Tensor, int[])', ([x, named]) => flip(x, named)),
  aten('flipud(Tensor)', ([x]) => reverse(x, [0])),
  aten('fliplr(Tensor)', ([x]) => reverse(x, [1])),
  aten('rot90(Tensor, int=1, int[]=[0,1])', ([x, turns, named], { builder }) => {
    const [a, b] = named.map((dim) => normaliseAxis(builder, dim, x.rank));
    if (named.length !== 2 || a === b) builder.invalid('rot90 needs two different dims');
    const quarter = ((turns % 4) + 4) % 4;
    const flipped = reverse(x, [[], [b], [a, b], [a]][quarter]);
    return quarter % 2 === 0 ? flipped : flipped.transpose(range(x.rank).with(a, b).with(b, a));
  }),
  aten('roll(Tensor, SymInt[], int[]=[])', ([x, shifts, named], { builder }) => {
    if (shifts.length !== Math.max(named.length, 1)) builder.invalid('roll needs one shift for each dim');
    const axes = named.map((dim) => axisOf(x, dim));
    if (named.length === 0) return roll(flatten(x), shifts).reshape(x.shape);
    return roll(
      x,
      x.shape.map((_, axis) => dims.sum(shifts.filter((__, at) => axes[at] === axis))),
    );
  }),

  aten('pixel_shuffle(Tensor, int)', ([x, factor]) => depthToSpace(x, factor, 'channel-major')),
  aten('pixel_unshuffle(Tensor, int)', ([x, factor]) => spaceToDepth(x, factor, 'channel-major')),
  aten('channel_shuffle|native_channel_shuffle(Tensor, int)', ([x, groups], { builder }) =>
    interleaveGroups(x, normaliseAxis(builder, 1, x.rank), groups),
  ),

  aten('constant_pad_nd(Tensor, SymInt[], Scalar=0)', ([x, amounts, value]) =>
    padded(x, amounts, 'constant', value.to(x.type)),
  ),
  aten('pad(Tensor, SymInt[], str="constant", Scalar?)', ([x, amounts, mode, value]) =>
    padded(x, amounts, mode, value?.to(x.type)),
  ),
  aten('reflection_pad1d|reflection_pad2d|reflection_pad3d(Tensor, SymInt[])', ([x, amounts]) =>
    padded(x, amounts, 'reflect'),
  ),
  aten('replication_pad1d|replication_pad2d|replication_pad3d(Tensor, SymInt[])', ([x, amounts]) =>
    padded(x, amounts, 'replicate'),
  ),
  aten('_pad_circular(Tensor, SymInt[])', ([x, amounts]) => padded(x, amounts, 'circular')),
];
