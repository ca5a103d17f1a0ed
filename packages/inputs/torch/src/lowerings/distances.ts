// Distances between the rows of matrices.
import { dims, f64 } from '@weft/ir-core';
import { generate, type Scalar } from '@weft/tensor-builder';
import { reduceNorm, widened } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';

/** The rows of pair number `rest`, with both counted from the end. The pairs of the last n + 1 rows are a triangular number. */
function pairFromEnd(rest: Scalar): [Scalar, Scalar] {
  const real = rest.convert(f64);
  const row = real.mul(8).add(1).sqrt().add(1).mul(0.5).floor();
  return [row.convert(rest.type), real.sub(row.mul(row.sub(1)).mul(0.5)).convert(rest.type)];
}

export const distances: readonly Definition[] = [
  // The mode only permits a matrix product, which loses small distances to cancellation.
  aten('cdist|_cdist_forward|_euclidean_dist(Tensor, Tensor, float=2, _)', ([a, b, order], { builder }) => {
    if (a.rank < 2 || b.rank < 2) builder.invalid(`cdist needs matrices, but has ${a} and ${b}`);
    const [left, right] = [a.reshape(a.shape.toSpliced(-1, 0, 1)), b.reshape(b.shape.toSpliced(-2, 0, 1))];
    return reduceNorm(widened(left).sub(widened(right)), [-1], order).convert(a.type);
  }),
  aten('pdist|_pdist_forward(Tensor, float=2)', ([x, order], { builder }) => {
    if (x.rank !== 2) builder.invalid(`pdist needs a matrix, but has ${x}`);
    const [wide, last] = [widened(x), dims.sub(x.shape[0], 1)];
    const count = dims.floorDiv(dims.mul(x.shape[0], dims.max(last, 0)), 2);
    const differences = generate(builder, [count, x.shape[1]], ([pair, column]) => {
      const rows = pairFromEnd(pair.like(dims.sub(count, 1)).sub(pair));
      const [first, second] = rows.map((row) => wide.at([row.like(last).sub(row), column]));
      return first.sub(second);
    });
    return reduceNorm(differences, [1], order).convert(x.type);
  }),
];
