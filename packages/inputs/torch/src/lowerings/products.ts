// Products of matrices, vectors and tensors.
import { dims } from '@weft/ir-core';
import {
  concat,
  conform,
  contract,
  countedLoop,
  readIntegers,
  generate,
  normaliseAxis,
  otherAxes,
  range,
  stretch,
  commonShape,
  workingTypeOf,
  type Tensor,
} from '@weft/tensor-builder';
import { conjugate, einsum, matmul, replaceSlice, select, sliceAlong } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { calculate, operate, resultType } from '../promotion.ts';
import type { TorchNumber } from '../values.ts';

const RANKS = { mm: [2, 2], bmm: [3, 3], mv: [2, 1], dot: [1, 1] } as const;

function product(kind: keyof typeof RANKS, a: Tensor, b: Tensor, type?: Tensor['type']): Tensor {
  const [left, right] = RANKS[kind];
  if (a.rank !== left || b.rank !== right || a.type !== b.type)
    a.builder.invalid(`${kind} needs tensors of one type and the ranks ${left} and ${right}, but has ${a} and ${b}`);
  return matmul(a, b, { type });
}

/** `beta * bias + alpha * sums`, in the type of `bias`. If `beta` is 0, not even a NaN in `bias` counts. */
function accumulate(bias: Tensor, sums: Tensor, beta: TorchNumber, alpha: TorchNumber): Tensor {
  const { type } = bias;
  const operands = [sums, stretch(bias, sums.shape), alpha, beta];
  return calculate(sums.type, operands, (sum, own, a, b) => {
    const scaled = alpha.constant === 1 ? sum : sum.mul(a);
    return (beta.constant === 0 ? scaled : scaled.add(beta.constant === 1 ? own : own.mul(b))).convert(type);
  });
}

function outer(a: Tensor, b: Tensor, type = resultType([a, b])): Tensor {
  if (a.rank !== 1 || b.rank !== 1) a.builder.invalid(`an outer product needs two vectors, but has ${a} and ${b}`);
  return operate(type, [a.reshape([...a.shape, 1]), b], (x, y) => x.mul(y));
}

/** Sums over pairs of axes. Where one of a pair has size 1, it broadcasts. */
function tensordot(a: Tensor, b: Tensor, left: readonly number[], right: readonly number[]): Tensor {
  const { builder } = a;
  if (left.length !== right.length) builder.invalid('tensordot needs as many dims of one tensor as of the other');
  const [own, other] = [
    left.map((dim) => normaliseAxis(builder, dim, a.rank)),
    right.map((dim) => normaliseAxis(builder, dim, b.rank)),
  ];
  const labels = range(b.rank).map((axis) => own[other.indexOf(axis)] ?? a.rank + axis);
  return einsum(builder, [range(a.rank), labels].map(termOf).join(), [a, b]);
}

/** Letters whose order is that of the numbers. */
function termOf(labels: readonly number[]): string {
  return String.fromCharCode(...labels.map((label) => (label < 26 ? 65 : 71) + label));
}

function cross(a: Tensor, b: Tensor, dim: number): Tensor {
  const { builder } = a;
  const shape = commonShape(builder, [a.shape, b.shape]);
  const axis = normaliseAxis(builder, dim, shape.length);
  builder.requireEqual(
    shape[axis],
    3,
    (show) => `a cross product needs 3 elements along axis ${axis} of ${show(shape)}`,
  );
  const [x, y] = [stretch(a, shape), stretch(b, shape)];
  return generate(builder, shape, (position) => {
    const [next, last] = [1, 2].map((step) => position.with(axis, position[axis].add(step).rem(3)));
    return x
      .at(next)
      .mul(y.at(last))
      .sub(x.at(last).mul(y.at(next)));
  });
}

/** The experts of a mixture: each run of rows, up to its entry of `ends`, times its own matrix. Later rows give zeros. */
function groupedProduct(rows: Tensor, matrices: Tensor, ends: Tensor | undefined): Tensor {
  const { builder } = rows;
  if (!ends) return product('bmm', rows, matrices);
  if (rows.rank !== 2 || matrices.rank !== 3 || ends.rank !== 1)
    builder.unsupported(`a grouped product needs the ranks 2, 3 and 1, but has ${rows}, ${matrices} and ${ends}`);
  const bounds = concat([builder.full([1], 0, ends.type), conform(ends, [matrices.shape[0]])], 0);
  const zeros = builder.full([rows.shape[0], matrices.shape[2]], 0, rows.type);
  return countedLoop(builder, { upper: matrices.shape[0] }, [zeros], (group, [result]) => {
    const [start, end] = [0, 1].map((next) => dims.max(readIntegers(select(bounds, 0, dims.add(group, next)))[0], 0));
    const part = product('mm', sliceAlong(rows, 0, { start, end }), select(matrices, 0, group));
    return [replaceSlice(result, part, 0, { start, end })];
  })[0];
}

export const products: readonly Definition[] = [
  aten('matmul|linalg_matmul(Tensor, Tensor)', ([a, b]) => matmul(a, b)),
  ...(['mm', 'bmm', 'mv', 'dot'] as const).map((kind) =>
    aten(`${kind}(Tensor, Tensor)`, ([a, b]) => product(kind, a, b)),
  ),
  ...(['mm', 'bmm'] as const).map((kind) =>
    aten(`${kind}.dtype(Tensor, Tensor, ScalarType)`, (args) => product(kind, ...args)),
  ),
  aten(
    '_grouped_mm|transformers.grouped_mm_fallback(Tensor, Tensor, Tensor?, Tensor?, ScalarType?)',
    ([rows, matrices, ends, bias, type = rows.type], { builder }) => {
      if (bias || type !== rows.type) builder.unsupported('a grouped product takes no bias, and no other result type');
      return groupedProduct(rows, matrices, ends);
    },
  ),
  aten('vdot(Tensor, Tensor)', ([a, b]) => product('dot', conjugate(a), b)),
  aten('outer|ger(Tensor, Tensor)', ([a, b]) => outer(a, b)),

  aten('linear(Tensor, Tensor, Tensor?)', ([x, weight, bias]) => {
    if (!bias) return matmul(x, weight, { transposeB: true });
    const sums = matmul(x, weight, { transposeB: true, type: workingTypeOf(x.type) });
    return calculate(sums.type, [sums, bias], (sum, own) => sum.add(own).convert(x.type));
  }),
  ...(
    [
      ['addmm', 'mm'],
      ['baddbmm', 'bmm'],
      ['addmv', 'mv'],
    ] as const
  ).map(([name, kind]) =>
    aten(`${name}(Tensor, Tensor, Tensor, Scalar=1, Scalar=1)`, ([bias, a, b, beta, alpha]) =>
      accumulate(bias, product(kind, a, b, workingTypeOf(a.type)), beta, alpha),
    ),
  ),
  aten('addbmm(Tensor, Tensor, Tensor, Scalar=1, Scalar=1)', ([bias, a, b, beta, alpha]) => {
    const axes = { lhsContracting: [0, 2], rhsContracting: [0, 1], type: workingTypeOf(a.type) };
    return accumulate(bias, contract(a, b, axes), beta, alpha);
  }),
  aten('addr(Tensor, Tensor, Tensor, Scalar=1, Scalar=1)', ([bias, a, b, beta, alpha]) => {
    const type = resultType([bias, a, b]);
    return accumulate(bias.convert(type), outer(a, b, workingTypeOf(type)), beta, alpha);
  }),

  aten('einsum(str, Tensor[], _)', ([equation, operands], { builder }) =>
    einsum(
      builder,
      equation,
      operands.map((operand) => operand.convert(resultType(operands))),
    ),
  ),
  aten('tensordot(Tensor, Tensor, int[], int[])', (args) => tensordot(...args)),
  aten('inner(Tensor, Tensor)', ([a, b]) => {
    const last = a.rank > 0 && b.rank > 0 ? [-1] : [];
    return tensordot(a, b, last, last);
  }),
  aten('linalg_multi_dot|chain_matmul(Tensor[])', ([chain], { builder }) => {
    const terms = chain.map(({ rank }, at) => termOf(rank > 1 ? [at, at + 1] : [Math.max(at, 1)]));
    return einsum(builder, terms.join(), chain);
  }),
  aten(
    '_trilinear(Tensor, Tensor, Tensor, int[], int[], int[], int[], _)',
    ([a, b, c, first, second, third, summed], { builder }) => {
      const lists = [first, second, third, summed];
      const rank = a.rank + lists[0].length;
      const [x, y, z, output] = lists.map((absent) =>
        termOf(
          otherAxes(
            rank,
            absent.map((dim) => normaliseAxis(builder, dim, rank)),
          ),
        ),
      );
      return einsum(builder, `${x},${y},${z}->${output}`, [a, b, c]);
    },
  ),
  aten('kron(Tensor, Tensor)', ([a, b]) => {
    const rank = Math.max(a.rank, b.rank);
    const [left, right] = [a, b].map(({ shape }) => range(rank).map((axis) => shape.at(axis - rank) ?? 1));
    const factors = [a.reshape(left.flatMap((size) => [size, 1])), b.reshape(right.flatMap((size) => [1, size]))];
    const blocks = operate(resultType([a, b]), factors, (x, y) => x.mul(y));
    return blocks.reshape(left.map((size, axis) => dims.mul(size, right[axis])));
  }),
  aten('linalg_cross(Tensor, Tensor, int=-1)', (args) => cross(...args)),
  aten('cross(Tensor, Tensor, int?)', ([a, b, dim]) => cross(a, b, dim ?? a.shape.indexOf(3))),
];
