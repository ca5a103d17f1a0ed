// What a model costs before it is warm: the time from the start of a process to its first result, and its peak memory.
import type { InputSpec } from '../contestants/protocol.ts';
import type { Host } from '../hosts/host.ts';
import { median } from '../median.ts';
import { ratioOf, withContestants, type Entrant } from '../race.ts';
import { formatRatio, PEER, printHeading, printRow } from '../tables.ts';
import type { Encoder } from './catalogue.ts';
import { atLeast, atMost, type Part, type Setting, type Verdict } from './part.ts';
import { plannedMegabytes } from './planned-memory.ts';

/** Below this size of file, the process itself outweighs the model. */
const LARGE_MEGABYTES = 40;

/** What the aim allows besides the weights and the arena, for the host and the runtime. */
const OVERHEAD_MEGABYTES = 70;

/** Memory is read after a few more calls, which are enough for an engine to have grown its arena. */
const LATER_CALLS = { seconds: 0, calls: 2 };

function startOnce(host: Host, entrant: Entrant, inputs: readonly InputSpec[]) {
  return withContestants(host, [entrant], async ([contestant]) => {
    const preparation = await contestant.begin(inputs);
    const milliseconds = performance.now() - contestant.startTime - preparation;
    await contestant.time(LATER_CALLS);
    return { milliseconds, megabytes: await contestant.peakMegabytes(), result: await contestant.result() };
  });
}

/** What the host takes before any model is loaded. In a browser, that is mostly the pages of its own executable. */
async function emptyMegabytes(host: Host): Promise<number> {
  const contestant = await host.start('bare-loop');
  // An answer shows that it has started.
  return contestant.time({ seconds: 0, calls: 0 }).then(contestant.peakMegabytes).finally(contestant.end);
}

async function measure({ library, rounds }: Setting, host: Host, model: Encoder, threads: number) {
  const [[weft, peer], inputs] = [await library.rivals(model, threads, model.dims(1)), model.inputs(1)];
  const entrants = [weft, peer, { ...peer, lean: true }];
  const [allTimes, allPeaks] = [0, 1].map(() => entrants.map((): number[] => []));
  for (let round = 0; round < rounds; round++) {
    const starts = [];
    for (const entrant of entrants) starts.push(await startOnce(host, entrant, inputs));
    for (const { result } of starts.slice(1)) {
      const difference = model.judge(starts[0].result, result);
      if (difference) throw new Error(`the results disagree: ${difference}`);
    }
    starts.forEach(({ milliseconds }, at) => allTimes[at].push(milliseconds));
    starts.forEach(({ megabytes }, at) => allPeaks[at].push(megabytes));
  }
  // In each measure, the peer is judged at whichever of its settings does better.
  const [times, peaks] = [allTimes, allPeaks].map(([own, fast, lean]) => [
    own,
    median(lean) < median(fast) ? lean : fast,
  ]);
  const shapes = inputs.map(({ shape }) => shape);
  const planned = await plannedMegabytes(weft.location, shapes);
  const [sooner, share] = [ratioOf(times[1], times[0]), ratioOf(peaks[0], peaks[1])];
  const medians = (lists: number[][]) => lists.map((list) => median(list).toFixed(0));
  const memory = [planned.toFixed(0), ...medians(peaks), formatRatio(share)];
  printRow(model.title, host.name, threads, ...medians(times), formatRatio(sooner), ...memory);
  return { sooner, share, overhead: median(peaks[0]) - planned, isLarge: library.megabytesOf(model) > LARGE_MEGABYTES };
}

export const start: Part<Encoder> = {
  name: 'start',
  title: 'From the start of a process to its first result, and peak memory',
  models: ({ floatModels }) => floatModels,
  async run(setting, models) {
    const memory = ['Weights and arena (MB)', 'Weft (MB)', `${PEER} (MB)`, 'Share'];
    printHeading('Model', 'Host', 'Threads', 'Weft (ms)', `${PEER} (ms)`, 'Sooner', ...memory);
    const verdicts: Verdict[] = [];
    for (const host of setting.hosts) {
      const rows = [];
      for (const threads of setting.threads) {
        for (const model of models) rows.push(await measure(setting, host, model, threads));
      }
      const sooner = Math.min(...rows.map((row) => row.sooner));
      verdicts.push(atLeast(`First result, worst of ${models.length}: ${host.name}`, sooner, 2.5, 5));

      printRow(
        'No model',
        host.name,
        '',
        '',
        '',
        '',
        '',
        ...Array(2).fill((await emptyMegabytes(host)).toFixed(0)),
        '',
      );

      const large = rows.filter(({ isLarge, share }) => isLarge && !Number.isNaN(share));
      if (large.length === 0) continue;
      const [share, overhead] = (['share', 'overhead'] as const).map((key) =>
        Math.max(...large.map((row) => row[key])),
      );
      verdicts.push({
        ...atMost(
          `Peak memory over ${LARGE_MEGABYTES} MB, worst of ${large.length / setting.threads.length}: ${host.name}`,
          share,
          0.5,
        ),
        figure: `${formatRatio(share)}; weights, arena and ${overhead.toFixed(0)} MB`,
        aim: { text: `and ${OVERHEAD_MEGABYTES} MB`, isMet: overhead <= OVERHEAD_MEGABYTES },
      });
    }
    return verdicts;
  },
};
