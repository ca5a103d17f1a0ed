// Numerical ops that are formulas in reductions, products and slices.
import { dims, i1, type Dim } from '@weft/ir-core';
import { otherAxes, range } from '@weft/tensor-builder';
import type { Aten, AtenTensor } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';
import { floatTypeOf } from '../promotion.ts';
import { TorchNumber } from '../values.ts';

/** All but the first along a dim, and all but the last. */
function neighbours(x: AtenTensor, dim: number): [AtenTensor, AtenTensor] {
  return [x.op('slice.Tensor', dim, 1, x.shape[x.axis(dim)], 1), x.op('slice.Tensor', dim, 0, -1, 1)];
}

/** The area of each trapezium under `y`. `spacing` is one width for all, or the points themselves. */
function trapezia(y: AtenTensor, spacing: AtenTensor | TorchNumber, dim: number): AtenTensor {
  const [right, left] = neighbours(y, dim);
  if (spacing instanceof TorchNumber) return left.add(right).mul(spacing).div(2);
  const axis = y.axis(dim);
  const points =
    spacing.rank === 1 ? spacing.view(y.shape.map((_, at) => (at === axis ? spacing.shape[0] : 1))) : spacing;
  return left
    .add(right)
    .mul(points.op('diff', 1, axis - y.rank))
    .div(2);
}

/** A norm of the singular values of the matrices along two dims. */
function spectralNorm(x: AtenTensor, order: number, named: readonly number[], keep: boolean): AtenTensor {
  const axes = named.map((dim) => x.axis(dim));
  const matrices = x.op('permute', [...otherAxes(x.rank, axes), ...axes]);
  const norms = matrices.op('linalg_svdvals').op('linalg_vector_norm', order, [-1], false);
  return keep ? norms.view(x.shape.map((size, axis) => (axes.includes(axis) ? 1 : size))) : norms;
}

function conditionNumber(torch: Aten, a: AtenTensor, order: TorchNumber | string | undefined): AtenTensor {
  const known = typeof order === 'string' ? NaN : order ? (order.constant ?? NaN) : 2;
  if (order === undefined || Math.abs(known) === 2) {
    const values = a.op('linalg_svdvals');
    const [one, other] = [known, -known].map((sign) => values.op('linalg_vector_norm', sign * Infinity, [-1], false));
    return one.div(other);
  }
  const [inverse] = torch.ops('linalg_inv_ex', a, false);
  const [one, other] = [a, inverse].map((each) => matrixNorm(torch, each, order, [-2, -1], false));
  return one.mul(other).op('nan_to_num', Infinity, Infinity, -Infinity);
}

function matrixNorm(
  torch: Aten,
  x: AtenTensor,
  order: TorchNumber | string,
  named: readonly number[],
  keep: boolean,
): AtenTensor {
  if (named.length !== 2) torch.invalid(`a matrix norm needs two dims, but has ${named.length}`);
  if (order === 'fro') return x.op('linalg_vector_norm', 2, named, keep);
  const known = typeof order === 'string' ? NaN : (order.constant ?? NaN);
  if (order === 'nuc' || Math.abs(known) === 2)
    return spectralNorm(x, order === 'nuc' ? 1 : known * Infinity, named, keep);
  if (![1, Infinity].includes(Math.abs(known)))
    torch.invalid("the order of a matrix norm must be 'fro', 'nuc', or one of the constants ±1, ±2 and ±inf");
  const sums = x.op('linalg_vector_norm', 1, [named[Math.abs(known) === 1 ? 0 : 1]], true);
  return sums.op('linalg_vector_norm', known * Infinity, named, keep);
}

function matrixPower(a: AtenTensor, count: number): AtenTensor {
  if (count === 1) return a;
  const root = matrixPower(a, Math.floor(count / 2));
  const even = root.op('matmul', root);
  return count % 2 === 0 ? even : even.op('matmul', a);
}

export const numerics: readonly Definition[] = [
  ...(['max', 'min'] as const).map((which) =>
    composite(`arg${which}(Tensor, int?, bool=false)`, ([x, dim, keep], torch) => {
      if (dim !== undefined) return torch.ops(`${which}.dim`, x, dim, keep)[1];
      const position = torch.ops(`${which}.dim`, x.view([dims.product(x.shape)]), 0, false)[1];
      return keep ? position.view(x.shape.map(() => 1)) : position;
    }),
  ),
  composite('fft_rfft(Tensor, SymInt?, int=-1, str?)', ([x, length, dim, norm = 'backward'], torch) => {
    const axis = x.axis(dim);
    const scaling = ['backward', 'ortho', 'forward'].indexOf(norm);
    if (scaling < 0) torch.invalid(`there is no normalisation '${norm}'`);
    const later = range(2 * (x.rank - axis) - 1).map((): Dim => 0);
    const fitted = length === undefined ? x : x.op('constant_pad_nd', [...later, dims.sub(length, x.shape[axis])], 0);
    return fitted.to(floatTypeOf(x.type)).op('_fft_r2c', [axis], scaling, true);
  }),
  composite('fft_fftshift|fft_ifftshift(Tensor, int[]?)', ([x, named = range(x.rank)], { name }) => {
    const half = name.includes('ifft') ? dims.ceilDiv : dims.floorDiv;
    return x.op(
      'roll',
      named.map((dim) => half(x.shape.at(x.axis(dim)) ?? 1, 2)),
      named,
    );
  }),

  composite('diff(Tensor, int=1, int=-1, Tensor?, Tensor?)', ([x, order, dim, before, after], torch) => {
    const parts = [before, x, after].filter((part) => part !== undefined);
    return range(order).reduce(
      (values) => {
        const [later, earlier] = neighbours(values, dim);
        return values.type === i1 ? later.op('logical_xor', earlier) : later.sub(earlier);
      },
      parts.length > 1 && order > 0 ? torch.op('cat', parts, dim) : x,
    );
  }),
  composite('trapezoid.x|trapezoid.dx|trapz.x|trapz.dx(Tensor, Operand=1, int=-1)', ([y, spacing, dim]) =>
    trapezia(y, spacing, dim).sum([dim]),
  ),
  composite('cumulative_trapezoid.x|cumulative_trapezoid.dx(Tensor, Operand=1, int=-1)', ([y, spacing, dim]) =>
    trapezia(y, spacing, dim).op('cumsum', dim),
  ),

  composite('dist(Tensor, Tensor, Scalar=2)', ([a, b, order]) => a.sub(b).op('linalg_vector_norm', order)),
  composite(
    'linalg_matrix_norm|linalg_matrix_norm.str_ord(Tensor, Any="fro", int[]=[-2,-1], bool=false, ScalarType?)',
    ([x, order, named, keep, type = x.type], torch) =>
      matrixNorm(torch, x.to(type), order as TorchNumber | string, named, keep),
  ),
  composite(
    'linalg_norm|linalg_norm.ord_str(Tensor, Any, int[]?, bool=false, ScalarType?)',
    ([x, order, named, keep, type], torch) =>
      order !== undefined && (named?.length ?? x.rank) === 2
        ? matrixNorm(torch, x.to(type ?? x.type), order as TorchNumber | string, named ?? [0, 1], keep)
        : x.op('linalg_vector_norm', order ?? 2, named, keep, type),
  ),
  composite('nuclear_norm(Tensor, bool=false)', ([a, keep]) => spectralNorm(a, 1, [0, 1], keep)),
  composite('nuclear_norm.dim(Tensor, int[], bool=false)', ([a, named, keep], torch) =>
    matrixNorm(torch, a, 'nuc', named, keep),
  ),
  composite('linalg_cond|linalg_cond.p_str(Tensor, Any)', ([a, order], torch) =>
    conditionNumber(torch, a, order as TorchNumber | string | undefined),
  ),

  composite('bilinear(Tensor, Tensor, Tensor, Tensor?)', ([a, b, weight, bias], torch) => {
    const products = torch.op('einsum', '...i,oij,...j->...o', [a, weight, b]);
    return bias ? products.add(bias) : products;
  }),
  composite('linalg_tensorinv(Tensor, int=2)', ([a, count]) => {
    const [before, after] = [a.shape.slice(0, count), a.shape.slice(count)];
    return a
      .view([dims.product(before), dims.product(after)])
      .op('linalg_inv')
      .view([...after, ...before]);
  }),
  composite('linalg_tensorsolve(Tensor, Tensor, int[]?)', ([a, b, named = []]) => {
    const last = named.map((dim) => a.axis(dim));
    const moved = a.op('permute', [...otherAxes(a.rank, last), ...last]);
    const [count, shape] = [dims.product(b.shape), moved.shape.slice(b.rank)];
    return moved
      .op('reshape', [count, dims.product(shape)])
      .op('linalg_solve', b.op('reshape', [count]))
      .view(shape);
  }),
  composite('trace(Tensor)', ([a]) => a.op('diagonal', 0, 0, 1).op('sum')),
  composite('linalg_vecdot(Tensor, Tensor, int=-1)', ([a, b, dim]) => {
    const products = a.conjugate().mul(b);
    return products.op('sum.dim_IntList', [dim], false, products.type);
  }),
  composite('linalg_matrix_power|matrix_power(Tensor, int)', ([a, count], torch) => {
    if (count !== 0) return matrixPower(count < 0 ? a.op('linalg_inv') : a, Math.abs(count));
    return torch.op('eye', a.shape[a.axis(-1)], a.type).op('expand', a.shape);
  }),
  composite('linalg_vander(Tensor, SymInt?)', ([x, count], torch) => {
    const column = x.view([...(x.rank > 0 ? x.shape : [1]), 1]);
    return column.op('pow.Tensor_Tensor', torch.op('arange', count ?? column.shape[column.rank - 2]));
  }),
];
