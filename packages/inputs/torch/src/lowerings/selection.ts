// Choosing and ordering elements by their values.
import { dims, i32, i64, type Dim } from '@weft/ir-core';
import { commonShape, conform, countedLoop, generate, pad, stretch, type Tensor } from '@weft/tensor-builder';
import {
  elementsAt,
  flatten,
  gather,
  isBelow,
  nonzeroMatrix,
  nonzeroOrdinals,
  nonzeroPositions,
  ranked,
  sliceAlong,
  unique,
} from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { asTensor, promoteAll } from '../promotion.ts';
import { atLeast1d, axisOf } from './views.ts';

function sorted(x: Tensor, dim: number, isDescending: boolean, count?: Dim): Tensor[] {
  const results = ranked(atLeast1d(x), axisOf(x, dim), isDescending, count);
  return x.rank > 0 ? results : results.map((each) => each.reshape([]));
}

/** The values, the inverse and the counts. Those that are not wanted are empty. */
function distinct(x: Tensor, dim: number | undefined, order: 'sorted' | 'runs', wanted: readonly boolean[]): Tensor[] {
  const source = dim === undefined ? flatten(x) : atLeast1d(x);
  const { values, inverse, counts } = unique(source, axisOf(source, dim ?? 0), { order, areNaNsEqual: false });
  const extras = [dim === undefined ? inverse.reshape(x.shape) : inverse, counts];
  return [values, ...extras.map((each, at) => (wanted[at] || dim !== undefined ? each : x.builder.full([0], 0, i64)))];
}

/** For each of `values`, how many elements come before it in its row of `sequence`, which is sorted. */
function insertionPoints(sequence: Tensor, values: Tensor, isRight: boolean): Tensor {
  const { builder } = sequence;
  const [rows, keys] = promoteAll([sequence, values]);
  const length = rows.shape.at(-1) ?? builder.invalid('a sorted sequence must have a dim');
  if (rows.rank > 1) conform(keys, [...rows.shape.slice(0, -1), keys.shape.at(-1) ?? 1]);
  // Each turn settles one bit of the answer, from the highest down.
  const turns = dims.sum(Array.from({ length: 31 }, (_, bit) => dims.less(2 ** bit - 1, length)));
  return countedLoop(builder, { upper: turns }, [builder.full(keys.shape, 0, i32)], (turn, [counts]) => [
    generate(builder, keys.shape, (position) => {
      const count = counts.at(position);
      const more = count.add(count.like(1).shiftLeft(dims.sub(dims.sub(turns, 1), turn)));
      const [element, key] = [rows.at([...position.slice(0, rows.rank - 1), more.sub(1)]), keys.at(position)];
      return more
        .le(length)
        .and(isRight ? isBelow(key, element).not() : isBelow(element, key))
        .select(more, count);
    }),
  ])[0];
}

export const selection: readonly Definition[] = [
  aten('sort(Tensor, int=-1, bool=false)', (args) => sorted(...args)),
  aten('sort.stable(Tensor, _, int=-1, bool=false)', ([x, , dim, isDescending]) => sorted(x, dim, isDescending)),
  aten('argsort(Tensor, int=-1, bool=false)', (args) => sorted(...args)[1]),
  aten('argsort.stable(Tensor, _, int=-1, bool=false)', ([x, , dim, isDescending]) => sorted(x, dim, isDescending)[1]),
  aten('msort(Tensor)', ([x]) => sorted(x, 0, false)[0]),
  aten('topk(Tensor, SymInt, int=-1, bool=true, _)', ([x, k, dim, isLargest]) =>
    sorted(x, dim, isLargest, x.rank > 0 ? k : 1),
  ),

  aten(
    'searchsorted.Tensor|searchsorted.Scalar(Tensor, Operand, bool=false, bool=false, str?, Tensor?)',
    ([sequence, values, isNarrow, isRight, side, sorter]) => {
      const rows = sorter ? elementsAt(sequence, sorter, -1).read() : sequence;
      return insertionPoints(rows, asTensor(values), isRight || side === 'right').convert(isNarrow ? i32 : i64);
    },
  ),
  aten(
    'bucketize.Tensor|bucketize.Scalar(Operand, Tensor, bool=false, bool=false)',
    ([values, boundaries, isNarrow, isRight]) =>
      insertionPoints(boundaries, asTensor(values), isRight).convert(isNarrow ? i32 : i64),
  ),

  aten('nonzero|argwhere(Tensor)', ([x]) => nonzeroMatrix(x, 1)),
  aten('nonzero_numpy|where(Tensor)', ([x]) => [nonzeroPositions(atLeast1d(x))]),
  aten('nonzero_static(Tensor, SymInt, Scalar=-1)', ([x, size, filler]) => {
    const found = sliceAlong(nonzeroMatrix(x, 1), 0, { end: size });
    return pad(found, filler.to(i64), { low: [0, 0], high: [dims.sub(size, found.shape[0]), 0] });
  }),
  aten('masked_select(Tensor, Tensor)', ([x, mask], { builder }) => {
    const shape = commonShape(builder, [x.shape, mask.shape]);
    return gather(flatten(stretch(x, shape)), nonzeroOrdinals(stretch(mask, shape)), 0);
  }),

  aten('_unique(Tensor, _, bool=false)', ([x, , inverse]) =>
    distinct(x, undefined, 'sorted', [inverse, false]).slice(0, 2),
  ),
  aten('_unique2(Tensor, _, bool=false, bool=false)', ([x, , ...wanted]) => distinct(x, undefined, 'sorted', wanted)),
  aten('unique_dim(Tensor, int, _, bool=false, bool=false)', ([x, dim, , ...wanted]) =>
    distinct(x, dim, 'sorted', wanted),
  ),
  aten('unique_consecutive(Tensor, bool=false, bool=false, int?)', ([x, inverse, counts, dim]) =>
    distinct(x, dim, 'runs', [inverse, counts]),
  ),
];
