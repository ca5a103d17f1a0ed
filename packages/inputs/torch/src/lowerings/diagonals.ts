// Diagonals and triangles of matrices.
import { dims, i1, i64 } from '@weft/ir-core';
import { concat, generate, normaliseAxis, otherAxes, pad, range, type Scalar, type Tensor } from '@weft/tensor-builder';
import { flatten, nonzeroMatrix, Places, triangle, unsqueeze } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { promoteAll } from '../promotion.ts';

function matrixAxes({ builder }: Tensor, rank: number, named: readonly number[]): number[] {
  const axes = named.map((dim) => normaliseAxis(builder, dim, rank));
  return axes[0] === axes[1] ? builder.invalid(`a diagonal needs two different dims, but both are ${axes[0]}`) : axes;
}

/** The diagonal runs along the last axis of the places. */
function diagonal(x: Tensor, offset: number, first: number, second: number): Places {
  const axes = matrixAxes(x, x.rank, [first, second]);
  const starts = [Math.max(-offset, 0), Math.max(offset, 0)];
  const length = dims.max(axes.map((axis, at) => dims.sub(x.shape[axis], starts[at])).reduce(dims.min), 0);
  const others = otherAxes(x.rank, axes);
  const locate = (position: Scalar[]): Scalar[] =>
    range(x.rank).map(
      (axis) => position[others.indexOf(axis)] ?? position[others.length].add(starts[axes.indexOf(axis)]),
    );
  return new Places(x, [...others.map((axis) => x.shape[axis]), length], locate, range(x.rank - 1));
}

function embedded(x: Tensor, offset: number, first: number, second: number): Tensor {
  const [rows, columns] = matrixAxes(x, x.rank + 1, [first, second]);
  const others = otherAxes(x.rank + 1, [rows, columns]);
  const side = dims.add(x.shape[x.rank - 1], Math.abs(offset));
  const shape = range(x.rank + 1).map((axis) => x.shape[others.indexOf(axis)] ?? side);
  return generate(x.builder, shape, (position) => {
    const element = x.at([...others, offset < 0 ? columns : rows].map((axis) => position[axis]));
    return position[columns].sub(position[rows]).eq(offset).select(element, 0);
  });
}

function blockDiagonal(tensors: readonly Tensor[]): Tensor {
  const blocks = promoteAll(tensors).map((x) =>
    x.rank > 2 ? x.builder.invalid(`a block must be at most a matrix, not ${x}`) : unsqueeze(x, range(2 - x.rank)),
  );
  const widths = blocks.map(({ shape }) => shape[1]);
  const bands = blocks.map((block, at) =>
    pad(block, 0, { low: [0, dims.sum(widths.slice(0, at))], high: [0, dims.sum(widths.slice(at + 1))] }),
  );
  return concat(bands, 0);
}

export const diagonals: readonly Definition[] = [
  aten('diagonal(Tensor, int=0, int=0, int=1)', (args) => diagonal(...args).read()),
  aten('linalg_diagonal(Tensor, int=0, int=-2, int=-1)', (args) => diagonal(...args).read()),
  aten('diagonal_scatter(Tensor, Tensor, int=0, int=0, int=1)', ([x, source, ...where]) =>
    diagonal(x, ...where).write(source.convert(x.type)),
  ),
  aten('diag_embed(Tensor, int=0, int=-2, int=-1)', (args) => embedded(...args)),
  aten('diagflat(Tensor, int=0)', ([x, offset]) => embedded(flatten(x), offset, 0, 1)),
  aten('diag(Tensor, int=0)', ([x, offset], { builder }) => {
    if (x.rank !== 1 && x.rank !== 2) builder.invalid(`diag takes a vector or a matrix, not ${x}`);
    return x.rank === 1 ? embedded(x, offset, 0, 1) : diagonal(x, offset, 0, 1).read();
  }),
  aten('block_diag(Tensor[])', ([tensors], { builder }) =>
    tensors.length > 0 ? blockDiagonal(tensors) : builder.invalid('block_diag needs a tensor'),
  ),
  ...(['upper', 'lower'] as const).flatMap((part) => {
    const name = part === 'upper' ? 'triu' : 'tril';
    return [
      aten(`${name}(Tensor, Scalar=0)`, ([x, offset]) => triangle(x, part, offset.tensor)),
      aten(
        `${name}_indices(SymInt, SymInt, Scalar=0, ScalarType?, _, _, _)`,
        ([rows, columns, offset, type], { builder }) =>
          nonzeroMatrix(triangle(builder.full([rows, columns], true, i1), part, offset.tensor), 0).convert(type ?? i64),
      ),
    ];
  }),
];
