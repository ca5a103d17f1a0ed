// Tables of nodes and their outputs, each tried with static and with dynamic sizes.
import { compareResults, parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { runNode, type NodeOptions } from './run-node.ts';

type LayerCase = [rule: string, type: string, inputs: (string | undefined)[], NodeOptions, ...expected: string[]];

export function expectLayers(cases: readonly LayerCase[]): void {
  test.each(cases)('%s: %s', async (_, type, inputs, options, ...expected) => {
    for (const dynamic of [false, [0]]) {
      const actual = await runNode(type, inputs, { ...options, outputs: expected.length, dynamic });
      const [results, expectations] = [actual, expected].map((texts) => texts.map((text) => parseTensor(text)));
      expect(compareResults(results, expectations)).toEqual([]);
    }
  });
}

/** A tensor of a shape such as `2x3`, with varied elements between -1.5 and 1.5. */
export function wave(shape: string, seed = 0): string {
  const length = shape.split('x').reduce((count, size) => count * Number(size), 1);
  return `${shape}xf32=${Array.from({ length }, (_, at) => ((((at + seed) * 37) % 23) - 11) / 8).join(' ')}`;
}
