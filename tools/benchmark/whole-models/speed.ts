// The time of a call on whole models, beside the peer's and beside the limit of a bare loop.
import { PRODUCT_FLOPS } from '../contestants/tile-code.ts';
import type { Contestant, Host } from '../hosts/host.ts';
import { median } from '../median.ts';
import { beginAlike, checkAlike, ratioOf, takeTurns, withContestants } from '../race.ts';
import { formatRatio, PEER, printHeading, printRow } from '../tables.ts';
import type { Encoder } from './catalogue.ts';
import type { Series } from './chart.ts';
import { updateChart } from './figures.ts';
import { atLeast, describeThreads, geometricMean, type Part, type Setting, type Verdict } from './part.ts';

/** The loop has no code left to optimise, and only has to show how fast the machine is just now. */
const brief = (loop: Contestant): Contestant => ({ ...loop, time: () => loop.time({ seconds: 0.05, calls: 1 }) });

async function speedUpOf(setting: Setting, host: Host, model: Encoder, threads: number, loop: Contestant) {
  const rivals = await setting.library.rivals(model, threads, model.dims(1));
  const [weft, peer, limit] = await withContestants(host, rivals, async (contestants) => {
    await beginAlike(contestants, model.inputs(1), model.judge);
    const times = await takeTurns([...contestants, brief(loop)], setting.schedule);
    await checkAlike(contestants, model.judge);
    return times;
  });
  const flops = setting.library.flopsOf(model);
  const share = (ratioOf(limit, weft) * flops) / PRODUCT_FLOPS / threads;
  const rates = [flops / median(weft), PRODUCT_FLOPS / median(limit)].map((rate) => (rate / 1e6).toFixed(1));
  const times = [weft, peer].map((each) => median(each).toFixed(1));
  const speedUp = ratioOf(peer, weft);
  printRow(model.title, host.name, threads, ...times, formatRatio(speedUp), ...rates, `${(100 * share).toFixed(0)}%`);
  return speedUp;
}

export const speed: Part<Encoder> = {
  name: 'speed',
  title: 'Whole models in f32, at batch 1',
  models: ({ floatModels }) => floatModels,
  async run(setting, models) {
    printHeading(
      'Model',
      'Host',
      'Threads',
      'Weft (ms)',
      `${PEER} (ms)`,
      'Speed-up',
      'Weft (GFLOP/s)',
      'Bare loop (GFLOP/s a core)',
      'Share of the loop',
    );
    const series: Series[] = [];
    const verdicts: Verdict[] = [];
    for (const host of setting.hosts) {
      await withContestants(host, [{ engine: 'bare-loop', location: '', threads: 1 }], async ([loop]) => {
        await loop.begin([]);
        for (const threads of setting.threads) {
          const values: number[] = [];
          for (const model of models) values.push(await speedUpOf(setting, host, model, threads, loop));
          const name = `${host.name}, ${describeThreads(threads)}`;
          series.push({ name, values });
          verdicts.push(
            atLeast(`Geometric mean of ${models.length}: ${name}`, geometricMean(values), 1.8, 2.5),
            atLeast(`Worst of ${models.length}: ${name}`, Math.min(...values), 1.3, 1.8),
          );
        }
      });
    }
    updateChart(setting.chart, { wasm: { models: models.map(({ title }) => title), series } });
    return verdicts;
  },
};
