// Attention in one kernel, which stores no scores. A workgroup takes a tile of one head's queries through the keys, a tile at a
// time, with a running maximum and sum for each query. At the end, the program's own ops say what weight the greatest score has,
// and the sums are scaled by that. So masks, caps and guards against empty rows all keep their meaning.
import type { AttentionNests } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import type { ArithmeticOp, Value } from '@weft/kernel-ir';
import { Evaluation, type Dispatch, type Index } from '@weft/schedule-core';
import { Axis, join } from '../axis.ts';
import type { Plan } from '../plan.ts';
import type { Product } from '../products/product.ts';
import { threadsOf } from '../products/tiled-sum.ts';
import { Tiles } from '../products/tiles.ts';
import { chunks, range } from '../sizes.ts';
import { Team } from '../team.ts';
import type { ThreadWriter } from '../thread-writer.ts';
import type { RunningSoftmax } from './softmax.ts';

type Values = readonly Value[];

/** The most tiles of the values' columns that a workgroup sums. Wider values have their scores computed again. */
const MOST_COLUMN_TILES = 4;

export function runningAttention(
  dispatch: Dispatch,
  match: AttentionNests,
  softmax: RunningSoftmax,
  [first, second]: readonly Product[],
  plan: Plan,
): void {
  const tile = plan.gpu.attentionTile;
  const shape = dispatch.shapeOf(first.nest.op.result);
  const rank = shape.length - 1;
  // A mask may ask for any of a score's coordinates, so no loops are merged.
  const [heads, queries, keys] = [match.batch, match.queries, [rank]].map(
    (loops) =>
      new Axis(
        loops,
        loops.map((loop) => shape[loop]),
      ),
  );
  const allColumns = dims.ceilDiv(second.result.columns.size, tile.columns);
  const columnTiles = typeof allColumns === 'number' ? Math.min(allColumns, MOST_COLUMN_TILES) : MOST_COLUMN_TILES / 2;
  const grid = [heads.size, dims.ceilDiv(queries.size, tile.rows), dims.ceilDiv(allColumns, columnTiles)];

  plan.lengths.add(first.depth.size).add(keys.size);
  plan.add({
    template: 'attention',
    dispatch,
    groups: dims.product(grid),
    threads: threadsOf(tile),
    write(k) {
      const [{ b }, tiles] = [k, new Tiles(k, tile, 'f32')];
      const team = new Team(k, { size: tile.columns / 4, isInterleaved: false });
      const [matrix, rowTile, columnBlock] = k.split(k.group, grid);
      const [head, [rowQuad]] = [heads.at(k, matrix), tiles.quadsIn('lhs', rowTile)];
      const rows = queries.block(k, rowQuad, 4);
      const columnTileAt = (at: number): Dim => dims.add(dims.mul(columnBlock, columnTiles), at);
      const combine = (values: Values, op: ArithmeticOp): Values =>
        team.combine(
          values,
          values.map(() => op),
        );
      const exp = (x: Value): Value => b.apply('quickExp2', b.mul(x, Math.LOG2E));

      const scoresOf = (keyTile: Dim): Value[][] => {
        const depthTiles = dims.ceilDiv(first.depth.size, tile.depth);
        const products = chunks(tiles.sum(first, first.batch.at(k, matrix), rowTile, keyTile, 0, depthTiles), 4);
        const [evaluation, own] = [new Evaluation(k), keys.block(k, tiles.quadsIn('rhs', keyTile)[0], 4)];
        return rows.map((row, down) =>
          own.map((key, across) => {
            const { index } = join(k, rank + 1, head, row, key);
            evaluation.define(first.nest.op.result, index, products[down][across]);
            return b.select(key.isInside, evaluation.element(softmax.scores, index), -Infinity);
          }),
        );
      };

      const start = [...rows.map(() => b.constant('f32', -Infinity)), ...rows.map(() => b.constant('f32', 0))];
      const keyTiles = dims.ceilDiv(keys.size, tile.columns);
      const state = b.for(
        0,
        k.value(keyTiles),
        1,
        [...start, ...range(columnTiles).flatMap(() => tiles.zeros())],
        (counter, carried) => {
          const keyTile = k.counter(counter, keyTiles);
          const [[oldPeaks, oldTotals], scores] = [chunks(carried, 4), scoresOf(keyTile)];
          const peaks = combine(
            scores.map((row, at) => row.reduce((x, y) => b.max(x, y), oldPeaks[at])),
            'max',
          );
          const shifts = peaks.map((peak) => b.select(b.eq(peak, -Infinity), 0, peak));
          const decays = shifts.map((shift, at) => exp(b.sub(oldPeaks[at], shift)));
          const powers = scores.map((row, at) => row.map((score) => exp(b.sub(score, shifts[at]))));
          const totals = powers.map((row, at) => row.reduce((x, y) => b.add(x, y), b.mul(oldTotals[at], decays[at])));
          tiles.put('lhs', tiles.quads.lhs[0], tiles.quads.rhs[0], powers);
          const sums = chunks(carried.slice(start.length), 16).flatMap((old, at) => {
            tiles.fetch('rhs', second, second.batch.at(k, matrix), columnTileAt(at), keyTile);
            return tiles.multiply(old.map((sum, place) => b.mul(sum, decays[place >> 2])));
          });
          return [...peaks, ...totals, ...sums];
        },
      );

      const totals = combine(state.slice(4, 8), 'add');
      const hasKeys = b.gt(k.value(keys.size), 0);
      const weights = rows.map((row, at) =>
        b.select(hasKeys, greatestWeight(k, softmax, join(k, rank, head, row).index, state[at], totals[at]), 0),
      );
      const { result } = second;
      chunks(state.slice(start.length), 16).forEach((sums, at) => {
        const columns = result.columns.block(k, tiles.quadsIn('rhs', columnTileAt(at))[0], 4);
        // A guard may give no weight to a row whose scores make its sums NaN. Those of a masked row are NaN only from its values.
        const scaled = sums.map((sum, place) => {
          const [weight, peak] = [weights[place >> 2], state[place >> 2]];
          return b.select(b.eq(weight, 0), b.select(b.eq(peak, -Infinity), sum, 0), b.mul(sum, weight));
        });
        second.finish(k, result.batch.at(k, matrix), result.rows.block(k, rowQuad, 4), columns, scaled);
      });
    },
  });
}

/** The weight of a score of `peak`, the greatest in a row whose exponentials, counted from that, sum to `total`. */
function greatestWeight(k: ThreadWriter, softmax: RunningSoftmax, row: Index, peak: Value, total: Value): Value {
  const { scores, maximum, sum, weighing, weight } = softmax;
  const [{ b }, evaluation, index] = [k, new Evaluation(k), [...row, 0]];
  evaluation.define(scores, index, peak);
  evaluation.define(maximum.op.result, row, b.max(evaluation.element(maximum.outputs[0].value, row), peak));
  const power = evaluation.element(softmax.powers, index);
  evaluation.define(sum.op.result, row, b.add(evaluation.element(sum.outputs[0].value, row), b.mul(total, power)));
  return evaluation.within(weighing, index, weight);
}
