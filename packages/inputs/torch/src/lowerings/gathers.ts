// Reading and writing at positions that tensors hold.
import { dims, i1, i32 } from '@weft/ir-core';
import { commonShape, generate, map, pad, range, readIntegers, stretch, type Tensor } from '@weft/tensor-builder';
import {
  elementsAt,
  flatten,
  gather,
  nonzeroPositions,
  placesAt,
  reduceSum,
  runningCount,
  slicesAt,
  sliceWithin,
  squeeze,
  unsqueeze,
} from '@weft/tensor-builder/library';
import type { Places, ScatterReduction } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { TorchNumber } from '../values.ts';
import { atLeast1d, axisOf } from './views.ts';

type Indices = readonly (Tensor | undefined)[];

function isMask({ type }: Tensor): boolean {
  return type === i1 || type.text === 'ui8';
}

function checkMask(x: Tensor, mask: Tensor, axis: number): void {
  x.builder.requireEqualShapes(mask.shape, x.shape.slice(axis, axis + mask.rank), (show) => {
    return `a mask of the shape ${show(mask.shape)} doesn't match ${show(x.shape)} at dim ${axis}`;
  });
}

/** A mask stands for the positions of its true elements, along as many dims as it has. One of rank 0 adds a dim. */
function indexed(x: Tensor, indices: Indices): Places {
  let source = x;
  const positions: (Tensor | undefined)[] = [];
  for (const each of indices) {
    if (each && isMask(each)) {
      if (each.rank === 0) source = unsqueeze(source, [positions.length]);
      checkMask(source, atLeast1d(each), positions.length);
      positions.push(...nonzeroPositions(atLeast1d(each)));
    } else positions.push(each);
  }
  return placesAt(source, positions);
}

function put(places: Places, updates: Tensor, accumulate: boolean): Tensor {
  return accumulate ? places.reduce(updates, 'add') : places.write(updates);
}

function indexPut(x: Tensor, indices: Indices, given: Tensor, accumulate: boolean): Tensor {
  const values = given.convert(x.type);
  const present = indices.filter((each) => each !== undefined);
  const mask = present.length === 1 ? present[0] : undefined;
  // One value under one mask needs no count of the mask's elements, which the host would have to wait for.
  if (mask && isMask(mask) && values.shape.every((size) => size === 1)) {
    const axis = indices.indexOf(mask);
    checkMask(x, mask, axis);
    const aligned = unsqueeze(
      mask.convert(i1),
      range(x.rank)
        .slice(axis + mask.rank)
        .map((at) => at - axis),
    );
    return map([x, aligned, values.reshape([])], (old, isSet, value) =>
      isSet.select(accumulate ? old.add(value) : value, old),
    );
  }
  const places = indexed(x, indices);
  const updates = stretch(squeeze(values, range(values.rank - places.shape.length)), places.shape);
  return put(places, updates, accumulate).reshape(x.shape);
}

/** For the ops whose mask may hide indices that are out of range, as all are along an empty axis. Each is given an element. */
function withinRange(x: Tensor, indices: Indices): [source: Tensor, indices: Indices] {
  const high = x.shape.map((size, axis) => (indices[axis] ? dims.equal(size, 0) : 0));
  const source = pad(x, 0, { low: high.map(() => 0), high });
  const clamped = indices.map((each, axis) => {
    const size = source.shape[axis] ?? 1;
    return each?.map((at) => at.clamp(dims.mul(size, -1), dims.sub(size, 1)));
  });
  return [source, clamped];
}

function elements(x: Tensor, dim: number, indices: Tensor): Places {
  return elementsAt(atLeast1d(x), atLeast1d(indices), axisOf(x, dim));
}

function slices(x: Tensor, dim: number, indices: Tensor): Places {
  if (indices.rank > 1) x.builder.invalid(`the indices must be a vector, but are ${indices}`);
  return slicesAt(atLeast1d(x), atLeast1d(indices), axisOf(x, dim));
}

const REDUCTIONS: ReadonlyMap<string, ScatterReduction> = new Map([
  ['add', 'add'],
  ['sum', 'add'],
  ['mean', 'mean'],
  ['multiply', 'mul'],
  ['prod', 'mul'],
  ['amax', 'max'],
  ['amin', 'min'],
]);

function reduceInto(x: Tensor, places: Places, updates: Tensor, name: string, includesSelf?: boolean): Tensor {
  const reduction = REDUCTIONS.get(name) ?? x.builder.invalid(`'${name}' is not a reduction`);
  return places.reduce(updates, reduction, includesSelf).reshape(x.shape);
}

/** `source` may be larger than `indices`, in which case only its leading part is used. */
function scatterElements(
  x: Tensor,
  dim: number,
  indices: Tensor,
  source: Tensor | TorchNumber,
  reduction?: string,
  includesSelf?: boolean,
): Tensor {
  if (indices.shape.includes(0)) return x;
  const places = elements(x, dim, indices);
  if (!(source instanceof TorchNumber) && atLeast1d(source).rank !== places.shape.length)
    x.builder.invalid(`the source ${source} must have the rank of the indices ${indices}`);
  const updates =
    source instanceof TorchNumber
      ? stretch(source.to(x.type), places.shape)
      : sliceWithin(
          atLeast1d(source),
          places.shape.map((end) => ({ end })),
        );
  return reduction ? reduceInto(x, places, updates, reduction, includesSelf) : places.write(updates).reshape(x.shape);
}

export const gathers: readonly Definition[] = [
  aten('gather(Tensor, int, Tensor, _=false)', ([x, dim, indices], { builder }) =>
    indices.shape.includes(0)
      ? builder.full(indices.shape, 0, x.type)
      : elements(x, dim, indices).read().reshape(indices.shape),
  ),
  aten('take_along_dim(Tensor, Tensor, int?)', ([x, indices, dim], { builder }) => {
    if (dim === undefined) return gather(flatten(x), flatten(indices), 0);
    const axis = axisOf(x, dim);
    const common = commonShape(
      builder,
      [x, indices].map(({ shape }) => shape.toSpliced(axis, 1, 1)),
    );
    const [source, positions] = [x, indices].map((each) =>
      stretch(atLeast1d(each), common.with(axis, each.shape[axis] ?? 1)),
    );
    return elementsAt(source, positions, axis)
      .read()
      .reshape(x.rank > 0 ? positions.shape : []);
  }),
  aten('take(Tensor, Tensor)', ([x, indices]) => gather(flatten(x), indices, 0)),
  aten('index_select(Tensor, int, Tensor)', ([x, dim, indices]) => {
    const picked = slices(x, dim, indices).read();
    return x.rank > 0 ? picked : picked.reshape([]);
  }),
  aten('index.Tensor|index.Tensor_hacked_twin|_unsafe_index.Tensor(Tensor, Tensor?[])', ([x, indices]) =>
    indexed(x, indices).read(),
  ),
  aten('_unsafe_masked_index(Tensor, Tensor, Tensor?[], Scalar)', ([x, mask, indices, fill]) => {
    const [source, within] = withinRange(x, indices);
    return map([mask, indexed(source, within).read(), fill.to(x.type)], (isRead, element, other) =>
      isRead.select(element, other),
    );
  }),

  aten(
    'index_put|index_put.hacked_twin|_unsafe_index_put|_unsafe_index_put.hacked_twin|_index_put_impl(Tensor, Tensor?[], Tensor, bool=false, _)',
    ([x, indices, values, accumulate]) => indexPut(x, indices, values, accumulate),
  ),
  aten('_unsafe_masked_index_put_accumulate(Tensor, Tensor, Tensor?[], Tensor)', ([x, mask, indices, values]) => {
    const terms = map([mask, values], (isAdded, value) => isAdded.select(value, 0));
    return sliceWithin(
      indexPut(...withinRange(x, indices), terms, true),
      x.shape.map((end) => ({ end })),
    );
  }),
  aten('put(Tensor, Tensor, Tensor, bool=false)', ([x, indices, source, accumulate]) =>
    put(slicesAt(flatten(x), flatten(indices), 0), flatten(source), accumulate).reshape(x.shape),
  ),
  aten(
    'scatter.src|scatter.value|scatter.reduce|scatter.value_reduce(Tensor, int, Tensor, Operand, str?)',
    ([x, dim, indices, source, reduction]) => scatterElements(x, dim, indices, source, reduction),
  ),
  aten('scatter_add(Tensor, int, Tensor, Tensor)', ([x, dim, indices, source]) =>
    scatterElements(x, dim, indices, source, 'sum'),
  ),
  aten('scatter_reduce.two(Tensor, int, Tensor, Tensor, str, bool=true)', (args) => scatterElements(...args)),
  aten('index_copy(Tensor, int, Tensor, Tensor)', ([x, dim, indices, source]) =>
    slices(x, dim, indices).write(atLeast1d(source)).reshape(x.shape),
  ),
  aten('index_add(Tensor, int, Tensor, Tensor, Scalar=1)', ([x, dim, indices, source, alpha]) =>
    reduceInto(
      x,
      slices(x, dim, indices),
      atLeast1d(alpha.constant === 1 ? source : source.mul(alpha.to(source.type))),
      'sum',
    ),
  ),
  aten(
    'index_reduce(Tensor, int, Tensor, Tensor, str, bool=true)',
    ([x, dim, indices, source, reduction, includesSelf]) =>
      reduceInto(x, slices(x, dim, indices), atLeast1d(source), reduction, includesSelf),
  ),
  aten('index_fill.int_Scalar|index_fill.int_Tensor(Tensor, int, Tensor, Operand)', ([x, dim, indices, value]) => {
    const places = slices(x, dim, indices);
    const filler = value instanceof TorchNumber ? value.tensor : value.reshape([]);
    return places.write(stretch(filler.convert(x.type), places.shape)).reshape(x.shape);
  }),
  aten('masked_scatter(Tensor, Tensor, Tensor)', ([x, mask, source], { builder }) => {
    const shape = commonShape(builder, [x.shape, mask.shape]);
    const [old, isSet] = [x, mask.convert(i1)].map((each) => stretch(each, shape));
    const [counts, values] = [runningCount(isSet).reshape(shape), flatten(source)];
    const [needed] = readIntegers(reduceSum(flatten(isSet).convert(i32), [0]));
    builder.requireAtMost(needed, values.shape[0], (show) => {
      return `the mask of masked_scatter has ${show(needed)} places to fill, but the source has the shape ${show(source.shape)}`;
    });
    return generate(builder, shape, (at) => isSet.at(at).select(values.at([counts.at(at).sub(1)]), old.at(at)));
  }),
];
