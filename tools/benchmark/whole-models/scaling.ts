// Weft against itself: what dynamic dims, a larger batch and a longer sequence cost.
import { node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { median } from '../median.ts';
import { beginAlike, checkAlike, race, ratioOf, takeTurns, withContestants } from '../race.ts';
import { formatRatio, printHeading, printRow } from '../tables.ts';
import type { Encoder } from './catalogue.ts';
import { atMost, type Part, type Verdict } from './part.ts';
import { plannedMegabytes } from './planned-memory.ts';

export const dynamic: Part<Encoder> = {
  name: 'dynamic',
  title: 'Dynamic dims',
  models: ({ dynamicModels }) => dynamicModels,
  async run({ library, hosts, threads: threadCounts, schedule }, models) {
    printHeading('Model', 'Host', 'Threads', 'Dynamic (ms)', 'Static (ms)', 'Ratio');
    const verdicts: Verdict[] = [];
    for (const host of hosts) {
      const ratios: number[] = [];
      for (const model of models) {
        for (const threads of threadCounts) {
          const builds = [await library.weft(model, threads), await library.weft(model, threads, model.dims(1))];
          const [open, fixed] = await race(host, builds, model.inputs(1), model.judge, schedule);
          const times = [open, fixed].map((each) => median(each).toFixed(1));
          printRow(model.title, host.name, threads, ...times, formatRatio(ratioOf(open, fixed)));
          ratios.push(ratioOf(open, fixed));
        }
      }
      verdicts.push(atMost(`Dynamic dims against static, at worst: ${host.name}`, Math.max(...ratios), 1.1));
    }
    return verdicts;
  },
};

const BATCH = 10;

export const batch: Part<Encoder> = {
  name: 'batch',
  title: `Batch ${BATCH} against batch 1`,
  models: ({ floatModels }) => floatModels,
  async run({ library, hosts: [host], threads: threadCounts, schedule }, models) {
    printHeading('Model', 'Host', 'Threads', `Batch ${BATCH} (ms)`, 'Batch 1 (ms)', 'Ratio');
    const threads = Math.max(...threadCounts);
    const ratios: number[] = [];
    for (const model of models) {
      const rivals = await library.rivals(model, threads, model.dims(BATCH));
      const entrants = [...rivals, await library.weft(model, threads, model.dims(1))];
      const [many, one] = await withContestants(host, entrants, async ([many, peer, one]) => {
        // The peer only vouches for every row of the batch.
        await beginAlike([many, peer], model.inputs(BATCH), model.judge);
        await one.begin(model.inputs(1));
        const times = await takeTurns([many, one], schedule);
        await checkAlike([many, peer], model.judge);
        return times;
      });
      const times = [many, one].map((each) => median(each).toFixed(1));
      printRow(model.title, host.name, threads, ...times, formatRatio(ratioOf(many, one)));
      ratios.push(ratioOf(many, one));
    }
    return [
      atMost(`Batch ${BATCH} against batch 1, worst of ${models.length}: ${host.name}`, Math.max(...ratios), BATCH),
    ];
  },
};

const HEADS = { count: 8, size: 64 };
const LENGTHS = [512, 1024, 2048, 4096, 8192];

/** Attention as exporters write it, with the whole matrix of scores. */
function attentionModel(): Uint8Array {
  const heads = tensorType([1, HEADS.count, 'length', HEADS.size]);
  return writeModel({
    inputs: { queries: heads, keys: heads, values: heads },
    outputs: { result: heads },
    initializers: [tensor('scale', [], Float32Array.of(HEADS.size ** -0.5))],
    nodes: [
      node('transposed = Transpose(keys)', { perm: [0, 1, 3, 2] }),
      node('products = MatMul(queries, transposed)'),
      node('scores = Mul(products, scale)'),
      node('weights = Softmax(scores)'),
      node('result = MatMul(weights, values)'),
    ],
  });
}

export const attention: Part = {
  name: 'attention',
  title: `The memory of attention, with ${HEADS.count} heads of ${HEADS.size}`,
  async run({ library }) {
    printHeading('Length', 'Arena (MB)', 'The scores alone would take (MB)');
    const module = await library.compile('attention', attentionModel);
    const sizes: number[] = [];
    for (const length of LENGTHS) {
      sizes.push(await plannedMegabytes(module, Array(3).fill([1, HEADS.count, length, HEADS.size])));
      printRow(length, sizes[sizes.length - 1].toFixed(1), ((4 * HEADS.count * length ** 2) / 1e6).toFixed(1));
    }
    const growth = Math.max(...sizes.slice(1).map((size, at) => size / sizes[at]));
    return [atMost("Attention's memory at twice the length, at worst", Number(growth.toFixed(2)), 2)];
  },
};
