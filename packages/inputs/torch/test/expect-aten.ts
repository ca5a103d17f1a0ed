// Tables of torch ops and their results, each tried with static and with dynamic sizes.
import type { Pass } from '@weft/ir-core';
import { compareResults, parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { runAten, type Written } from './run-aten.ts';

export { float } from './run-aten.ts';

export type AtenCase = [name: string, args: Written[], ...expected: string[]];

/** `passesFor` gives the passes that run before an op's conversion. */
export function expectAten(cases: readonly AtenCase[], passesFor: (name: string) => Pass[] = () => []): void {
  test.each(cases)('%s of %j', async (name, args, ...expected) => {
    for (const dynamic of [false, true]) {
      const actual = await runAten(name, args, { results: expected.length, dynamic, passes: passesFor(name) });
      const [results, expectations] = [actual, expected].map((texts) => texts.map((text) => parseTensor(text)));
      expect(compareResults(results, expectations)).toEqual([]);
    }
  });
}
