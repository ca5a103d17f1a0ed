// Whole models on `llvm-cpu`: the time of a call beside onnxruntime-node's and IREE's, and the time to compile.
import { basename } from 'node:path';
import { median } from '../median.ts';
import { race, ratioOf } from '../race.ts';
import { formatRatio, NATIVE_PEER, printHeading, printRow } from '../tables.ts';
import type { Encoder } from './catalogue.ts';
import type { Series } from './chart.ts';
import { updateChart } from './figures.ts';
import { atLeast, describeThreads, geometricMean, type Part, type Setting, type Verdict } from './part.ts';

async function speedUpsOf({ library, node, schedule }: Setting, model: Encoder, threads: number) {
  const dims = model.dims(1);
  const [own, peer] = await library.nativeRivals(model, threads, dims);
  const other = library.iree(model, threads, dims);
  // No engine here has code left to optimise, so a turn is enough to warm it up.
  const turns = { ...schedule, warmUp: { ...schedule.warmUp, seconds: schedule.turn.seconds } };
  // Results are judged against the last entrant's.
  const [iree, weft, onnxruntime] = await race(node, [other, own, peer], model.inputs(1), model.judge, turns);
  const speedUps = { onnxruntime: ratioOf(onnxruntime, weft), iree: ratioOf(iree, weft) };
  const times = [weft, onnxruntime, iree].map((each) => median(each).toFixed(1));
  const setting = basename(other.location, '.vmfb');
  printRow(model.title, threads, ...times, ...Object.values(speedUps).map(formatRatio), setting);
  return speedUps;
}

export const nativeSpeed: Part<Encoder> = {
  name: 'native-speed',
  title: 'Native: whole models in f32, at batch 1',
  models: ({ floatModels }) => floatModels,
  async run(setting, models) {
    const times = ['Weft', NATIVE_PEER, 'IREE'].map((engine) => `${engine} (ms)`);
    printHeading('Model', 'Threads', ...times, `Against ${NATIVE_PEER}`, 'Against IREE', "IREE's setting");
    const series: Record<'onnxruntime' | 'iree', Series[]> = { onnxruntime: [], iree: [] };
    const verdicts: Verdict[] = [];
    for (const threads of setting.threads) {
      const rows = [];
      for (const model of models) rows.push(await speedUpsOf(setting, model, threads));
      const [onnxruntime, iree] = [rows.map((row) => row.onnxruntime), rows.map((row) => row.iree)];
      const name = describeThreads(threads);
      series.onnxruntime.push({ name, values: onnxruntime });
      series.iree.push({ name, values: iree });
      const [mean, worst] = ['Geometric mean', 'Worst'].map((measure) => `${measure} of ${models.length}`);
      verdicts.push(
        atLeast(`${mean} against ${NATIVE_PEER}: ${name}`, geometricMean(onnxruntime), 1.1, 1.5),
        atLeast(`${worst} against ${NATIVE_PEER}: ${name}`, Math.min(...onnxruntime), 0.9),
        atLeast(`${mean} against IREE: ${name}`, geometricMean(iree), 1),
        atLeast(`${worst} against IREE: ${name}`, Math.min(...iree), 1),
      );
    }
    const titles = models.map(({ title }) => title);
    updateChart(setting.chart, {
      native: { models: titles, series: series.onnxruntime },
      iree: { models: titles, series: series.iree },
    });
    return verdicts;
  },
};

const MOST_SECONDS = 15;

export const nativeCompile: Part<Encoder> = {
  name: 'native-compile',
  title: 'Native: compiling, with an empty kernel cache',
  models: ({ floatModels }) => floatModels,
  async run({ library }, models) {
    printHeading('Model', 'Time (s)');
    let longest = 0;
    for (const model of models) {
      const seconds = await library.compileNative(model, model.dims(1), '--iree-llvmcpu-cache-dir=none');
      printRow(model.title, seconds.toFixed(1));
      longest = Math.max(longest, seconds);
    }
    const bar = { text: `under ${MOST_SECONDS} s`, isMet: longest < MOST_SECONDS };
    return [{ measure: `Compiling for llvm-cpu, worst of ${models.length}`, figure: `${longest.toFixed(1)} s`, bar }];
  },
};
