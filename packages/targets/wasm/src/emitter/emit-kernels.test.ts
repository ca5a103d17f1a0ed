import { mapLanes, testStatements } from '@weft/kernel-tests';
import { expect, test } from 'vitest';
import { PORTABLE } from '../../test/processor.ts';

testStatements(PORTABLE);

test('a long chain of values does not exhaust the stack', () => {
  const results = mapLanes({ processor: PORTABLE, lanes: 4 }, [{ type: 'f32', values: [1] }], (b, x) =>
    Array.from({ length: 20_000 }).reduce<typeof x>((sum) => b.add(sum, 1), x),
  );
  expect(results).toEqual([20_001]);
});
