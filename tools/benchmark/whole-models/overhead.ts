// What the runtime itself costs: its size, and the time of a call that has next to nothing to compute.
import { gzipSync } from 'node:zlib';
import { bundle } from '../../browser/site.ts';
import { median } from '../median.ts';
import { writeOnnx } from '../onnx-writer.ts';
import { takeTurns, withContestants } from '../race.ts';
import { printHeading, printRow } from '../tables.ts';
import type { Part } from './part.ts';

const under = (value: number, limit: number, unit: string) => ({
  text: `under ${limit} ${unit}`,
  isMet: value < limit,
});

export const size: Part = {
  name: 'size',
  title: 'The size of the runtime',
  async run() {
    const { script } = await bundle('../../packages/runtime/src/index.ts');
    const [minified, gzipped] = [script, gzipSync(script, { level: 9 })].map(({ length }) => length / 1000);
    printHeading('Package', 'Minified (kB)', 'Gzipped (kB)');
    printRow('`@weft/runtime`', minified.toFixed(1), gzipped.toFixed(1));
    const figure = `${gzipped.toFixed(1)} kB`;
    return [{ measure: 'The runtime, gzipped', figure, bar: under(gzipped, 40, 'kB'), aim: under(gzipped, 30, 'kB') }];
  },
};

const SHAPE = [1, 16];

export const call: Part = {
  name: 'call',
  title: 'A call to a model of one op, which runs inline',
  async run({ library, hosts, schedule }) {
    // A browser's clock is too coarse to time one call.
    const host = hosts.find(({ name }) => name.startsWith('Node'));
    if (!host) return [];
    const location = await library.compile('relu', () => writeOnnx({ op: 'Relu' }, SHAPE, [], SHAPE));
    const [times] = await withContestants(host, [{ engine: 'weft', location, threads: 1 }], async ([weft]) => {
      await weft.begin([{ shape: SHAPE, values: 'noise' }]);
      return takeTurns([weft], schedule);
    });
    const microseconds = 1000 * median(times);
    printHeading('Host', 'Time (µs)');
    printRow(host.name, microseconds.toFixed(1));
    const figure = `${microseconds.toFixed(1)} µs`;
    return [{ measure: `A one-op call: ${host.name}`, figure, bar: under(microseconds, 20, 'µs') }];
  },
};
