// A few long rows, each cut into parts that teams of their own take. Workgroups can't wait for each other, so each sweep is a
// kernel, which leaves its parts' results in a workspace for the later ones to join.
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { Evaluation } from '@weft/schedule-core';
import { Axis } from '../axis.ts';
import type { Plan } from '../plan.ts';
import { launchOf, Team } from '../team.ts';
import { loadWords, storeWords, wordCount } from '../words.ts';
import { finishSweep, identitiesOf, opsOf, partialSweep, storeResults, typesOf, type Rows } from './row-sweep.ts';

export function planParts({ dispatch, shared, shape, sweeps, single }: Rows, parts: Dim, plan: Plan): void {
  const count = dims.product(shared);
  // Each part of each row has a record, with the results of one sweep after another.
  const wordsBefore = (at: number): number =>
    wordCount(
      sweeps
        .slice(0, at)
        .flatMap(typesOf)
        .map((type) => ({ type })),
    );
  const words = wordsBefore(sweeps.length);
  const workspace = plan.workspace(dims.product([parts, count, 4 * words]));

  // The last step has no sweep of its own, and stores what there is one of for each row.
  for (let step = 0; step < sweeps.length + Math.min(single.length, 1); step++) {
    const own = sweeps.at(step);
    const grid = [own ? parts : 1, count];
    plan.add({
      template: own ? 'rowParts' : 'joinParts',
      dispatch,
      ...launchOf(shape, dims.product(grid), plan.gpu.maxThreads),
      write(k) {
        const [{ b }, team, evaluation, memory] = [k, new Team(k, shape), new Evaluation(k), k.pointer(workspace)];
        const { index, isInside } = k.locate(team.id, grid);
        const row = { index: k.split(index[1], shared), isInside };
        const placeOf = (part: Dim, at: number): Value =>
          k.value(dims.weightedSum([part, index[1]], [dims.mul(count, words), words], wordsBefore(at)));

        sweeps.slice(0, step).forEach((sweep, at) => {
          const [identities, ops] = [identitiesOf(team, sweep), opsOf(sweep)];
          const joined = team.sweep(new Axis([0], [parts]), 1, identities, [], ([part], carried) =>
            loadWords(b, memory, placeOf(part.index[0], at), carried).map((x, i) => b.apply(ops[i], carried[i], x)),
          );
          finishSweep(evaluation, row, sweep, team.combine(joined, ops));
        });
        if (!own) return storeResults(evaluation, team, row, single);
        const partial = partialSweep(evaluation, team, row, own, [index[0], parts]);
        b.when(b.and(isInside, k.isBelow(team.lane, 1)), () => storeWords(b, memory, placeOf(index[0], step), partial));
      },
    });
  }
}
