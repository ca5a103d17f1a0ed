// Products of a few rows, which use each weight once and so are bound by memory. A team shares out the depth of four columns, and
// decodes its weights in registers.
import { dims } from '@weft/ir-core';
import type { ArithmeticOp, Value } from '@weft/kernel-ir';
import { Evaluation } from '@weft/schedule-core';
import type { Plan } from '../plan.ts';
import { guess, least, powerOfTwo } from '../sizes.ts';
import { launchOf, Team } from '../team.ts';
import type { Product } from './product.ts';

/** The most rows that share one reading of the weights. */
const MOST_ROWS = 4;

/** What a dynamic depth is taken to be, as it is mostly the length of a context. */
const DYNAMIC_DEPTH = 512;

/** One thread takes a depth no longer than this, so short sums keep their order. */
const SHORT_DEPTH = 32;

export function gemv(product: Product, plan: Plan): void {
  const { dispatch, type, result, depth, lhs, rhs } = product;
  const { busyThreads, maxThreads } = plan.gpu;
  const height = typeof result.rows.size === 'number' ? Math.min(result.rows.size, MOST_ROWS) : 1;
  const grid = [result.batch.size, dims.ceilDiv(result.rows.size, height), dims.ceilDiv(result.columns.size, 4)];
  const width = depth.divides(product.depthRun) ? product.depthRun : depth.divides(4) ? 4 : 1;
  const length = typeof depth.size === 'number' ? depth.size : DYNAMIC_DEPTH;
  // Dynamic rows are few here, or this kernel would not run.
  const teams = least(grid[0]) * least(grid[1]) * guess(grid[2]);
  // Four interleaved teams read whole cache lines between them. A team that reads along the depth must do that itself.
  const wanted = Math.max((4 * busyThreads) / teams, rhs.liesAlongDepth ? 8 : 1);
  // Each thread gets at least two blocks.
  const most = Math.min(
    2 ** Math.floor(Math.log2(length / (2 * Math.max(width, 4)))),
    maxThreads / (rhs.liesAlongDepth ? 1 : 4),
  );
  const size = length <= SHORT_DEPTH ? 1 : powerOfTwo(wanted, most);
  const shape = { size, isInterleaved: !rhs.liesAlongDepth };

  plan.add({
    template: 'gemv',
    dispatch,
    ...launchOf(shape, dims.product(grid), maxThreads),
    write(k) {
      const [{ b }, team] = [k, new Team(k, shape)];
      const {
        index: [matrix, rowBlock, quad],
        isInside,
      } = k.locate(team.id, grid);
      const [batch, rows, columns] = [
        product.batch.at(k, matrix),
        lhs.lanes.block(k, rowBlock, height),
        rhs.lanes.block(k, quad, 4),
      ];
      const zeros = Array<Value>(4 * height).fill(b.constant(type, 0));
      const partial = team.sweep(
        depth,
        width,
        zeros,
        zeros.map(() => type === 'f32'),
        (steps, carried) => {
          const evaluation = new Evaluation(k);
          return steps.reduce((sums, step) => {
            const factors = rows.map((row) => product.element(evaluation, k, lhs, batch, row, step));
            const weights = columns.map((column) => product.element(evaluation, k, rhs, batch, column, step));
            return sums.map((sum, at) => b.mulAdd(factors[at >> 2], weights[at & 3], sum));
          }, carried);
        },
      );
      const sums = team.combine(
        partial,
        partial.map((): ArithmeticOp => 'add'),
      );
      b.when(b.and(isInside, k.isBelow(team.lane, 1)), () =>
        product.finish(
          k,
          result.batch.at(k, matrix),
          result.rows.block(k, rowBlock, height),
          result.columns.block(k, quad, 4),
          sums,
        ),
      );
    },
  });
}
