// Statistics that come from sorting or counting elements.
import { dims, f32, f64, i32, i64, type Dim } from '@weft/ir-core';
import {
  generate,
  map,
  mapMany,
  pad,
  readIntegers,
  reduce,
  scan,
  workingTypeOf,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import {
  binsAt,
  elementsAt,
  flatten,
  ranked,
  reduceMin,
  requireIndexable,
  select,
  unsqueeze,
} from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { asTensor } from '../promotion.ts';
import { atLeast1d, axisOf } from './views.ts';

/** How many elements along an axis are not NaN. */
function countNumbers(x: Tensor, axis: number): Tensor {
  return reduce([x.map((each) => each.eq(each).convert(i32))], [0], [axis], ([a], [b]) => [a.add(b)])[0];
}

/** The elements of `sorted` at one position along `axis` for each of its rows. */
function picked(x: Tensor, sorted: readonly Tensor[], positions: Tensor, axis: number, keepdim: boolean): Tensor[] {
  const results = sorted.map((each) => elementsAt(each, unsqueeze(positions, [axis]), axis).read());
  return keepdim && x.rank > 0 ? results : results.map((each) => each.reshape(positions.shape));
}

/** The `k`th smallest element along a dim, counting from 1, and its position. */
function kthValue(x: Tensor, k: Dim, dim: number, keepdim: boolean): Tensor[] {
  const axis = axisOf(x, dim);
  const results = ranked(atLeast1d(x), axis, false, k).map((each) => select(each, axis, -1));
  return keepdim && x.rank > 0 ? results.map((each) => unsqueeze(each, [axis])) : results;
}

/** The lower of the two middle elements, and its position. Unless they are skipped, the first NaN wins. */
function median(x: Tensor, dim: number, keepdim: boolean, skipsNaN: boolean): Tensor[] {
  const [source, axis] = [atLeast1d(x), axisOf(x, dim)];
  const middle = countNumbers(source, axis).map((count) => {
    const half = count.sub(1).div(2);
    return skipsNaN ? half : count.lt(source.shape[axis]).select(count, half);
  });
  return picked(x, ranked(source, axis, false), middle, axis, keepdim);
}

/** The least of the most frequent elements, and its last position. */
function mode(x: Tensor, dim: number, keepdim: boolean): Tensor[] {
  const { builder } = x;
  const axis = axisOf(x, dim);
  const sorted = ranked(atLeast1d(x), axis, false);
  const [values] = sorted;
  const positions = generate(builder, values.shape, (at) => at[axis].convert(i32));
  const marks = generate(builder, values.shape, (at) =>
    values
      .at(at)
      .eq(values.at(at.with(axis, at[axis].sub(1))))
      .select(0, positions.at(at)),
  );
  const runs = positions.sub(scan(marks, axis, (start, mark) => start.max(mark)));
  const [, last] = reduce([runs, positions], [-1, 0], [axis], ([longest, end], [run, at]) => {
    const wins = run.gt(longest).or(run.eq(longest).and(at.lt(end)));
    return [wins.select(run, longest), wins.select(at, end)];
  });
  return picked(x, sorted, last, axis, keepdim);
}

const ROUNDINGS: ReadonlyMap<string, (rank: Scalar) => Scalar> = new Map<string, (rank: Scalar) => Scalar>([
  ['linear', (rank) => rank],
  ['lower', (rank) => rank.floor()],
  ['higher', (rank) => rank.ceil()],
  ['nearest', (rank) => rank.roundEven()],
  ['midpoint', (rank) => rank.floor().add(rank.ceil()).div(2)],
]);

/** The dims of `fractions` come first in the result. */
function quantile(
  x: Tensor,
  fractions: Tensor,
  dim: number | undefined,
  keepdim: boolean,
  interpolation: string,
  skipsNaN: boolean,
): Tensor {
  const { builder, type } = x;
  const round =
    ROUNDINGS.get(interpolation) ?? builder.invalid(`'${interpolation}' is not a way to interpolate a quantile`);
  const [source, axis] = dim === undefined ? [flatten(x), 0] : [atLeast1d(x), axisOf(x, dim)];
  const [sorted] = ranked(source, axis, false);
  const counts = countNumbers(source, axis);
  requireIndexable(source, counts.shape);
  const areValid = flatten(fractions).map((fraction) => fraction.ge(0).and(fraction.le(1)));
  builder.assert(reduceMin(areValid, [0]), 'a quantile must be from 0 to 1');
  const result = generate(builder, [...fractions.shape, ...counts.shape], (position) => {
    const row = position.slice(fractions.rank);
    const count = counts.at(row);
    const rank = round(fractions.at(position.slice(0, fractions.rank)).convert(type).mul(count.sub(1).convert(type)));
    const [below, above] = [rank.floor(), rank.ceil()].map((at) => sorted.at(row.toSpliced(axis, 0, at.convert(i32))));
    const weight = rank.sub(rank.floor());
    const value = weight.eq(0).select(below, below.add(weight.mul(above.sub(below))));
    return skipsNaN ? value : count.lt(source.shape[axis]).select(NaN, value);
  });
  const kept = x.shape.map((size, at) => (dim === undefined || at === axis ? 1 : size));
  return keepdim ? result.reshape([...fractions.shape, ...kept]) : result;
}

/** The total weight that falls in each of `count` bins. A bin beyond those takes nothing. */
function tally(bins: Tensor, weights: Tensor, count: Dim): Tensor {
  return binsAt(bins.builder.full([count], 0, weights.type), bins).reduce(weights, 'add');
}

/** Where the limits are equal, the extremes of `x` stand for them. */
function histogram(x: Tensor, count: number, least: Tensor, greatest: Tensor): Tensor {
  const values = flatten(x).convert(workingTypeOf(x.type));
  const extremes = reduce([values, values], [Infinity, -Infinity], [0], ([a, b], [c, d]) => [a.min(c), b.max(d)]);
  const given = [least, greatest].map((limit) => limit.convert(values.type));
  const limits = mapMany([...given, ...extremes], (low, high, lowest, highest) => {
    const [from, to] = [low.eq(high).select(lowest, low), low.eq(high).select(highest, high)];
    return [from.eq(to).select(from.sub(1), from), from.eq(to).select(to.add(1), to)];
  });
  const bins = map([values, ...limits], (value, from, to) => {
    const bin = value
      .sub(from)
      .mul(count)
      .div(to.sub(from))
      .convert(i32)
      .min(count - 1);
    return value.ge(from).and(value.le(to)).select(bin, count);
  });
  return tally(bins, x.builder.full(bins.shape, 1, i32), count).convert(x.type);
}

export const orderStatistics: readonly Definition[] = [
  aten('kthvalue(Tensor, SymInt, int=-1, bool=false)', (args) => kthValue(...args)),
  aten('median|nanmedian(Tensor)', ([x], { name }) => {
    // The median of no floats is NaN.
    const all = flatten(x);
    const source = x.type.kind === 'float' ? pad(all, NaN, { low: [0], high: [dims.equal(all.shape[0], 0)] }) : all;
    return median(source, 0, false, name.includes('nan'))[0];
  }),
  aten('median.dim|nanmedian.dim(Tensor, int, bool=false)', (args, { name }) => median(...args, name.includes('nan'))),
  aten('mode(Tensor, int=-1, bool=false)', (args) => mode(...args)),
  aten(
    'quantile|quantile.scalar|nanquantile|nanquantile.scalar(Tensor, Operand, int?, bool=false, str="linear")',
    ([x, fractions, ...rest], { name }) => quantile(x, asTensor(fractions), ...rest, name.includes('nan')),
  ),
  aten('bincount(Tensor, Tensor?, SymInt=0)', ([x, weights, least], { builder }) => {
    const bins = x.convert(i64);
    const extremes = reduce([bins, bins], [0, -1], [0], ([a, b], [c, d]) => [a.min(c), b.max(d)]);
    const [lowest, greatest] = extremes.flatMap(readIntegers);
    builder.requireAtMost(0, lowest, (show) => `bincount can't count the negative number ${show(lowest)}`);
    const amounts = weights?.convert(weights.type === f32 ? f32 : f64) ?? builder.full(x.shape, 1, i64);
    return tally(bins, amounts, dims.max(dims.add(greatest, 1), least));
  }),
  aten('histc(Tensor, int=100, Scalar=0, Scalar=0)', ([x, count, least, greatest]) =>
    histogram(x, count, least.tensor, greatest.tensor),
  ),
];
