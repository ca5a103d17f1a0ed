import { describe, it } from 'vitest';
import { check, generic, main, reshape, slice } from '../../test/programs.ts';
import { hoistViews } from './hoist-views.ts';

/** A program that negates `view`, which the given ops make of `x`. */
function reading(from: string, to: string, ...views: string[]): string {
  const loops = 'ijkl'.slice(0, to.split('x').length);
  const negated = generic('y', `${loops}->${loops}`, `view: ${to}`, to, ['arith.negf %a']);
  return main(`x: ${from}`, `y: ${to}`, ...views, negated);
}

describe('a reshape of a slice', () => {
  const program = (whole: string, window: string, part: string, shape: string): string =>
    reading(whole, shape, slice('part', 'x', window, whole, part), reshape('view', 'part', part, shape));

  it.each([
    ['splits the axis that is cut', '5x18', '[0, 6] [5, 6] [1, 1]', '5x6', '5x2x3', '[0, 2, 0] [5, 2, 3]'],
    ['merges it with whole axes', '5x4x3', '[0, 1, 0] [5, 2, 3] [1, 1, 1]', '5x2x3', '5x6', '[0, 3] [5, 6]'],
    ['leaves a stride alone', '6x9', '[0, 1] [6, 4] [1, 2]', '6x4', '2x3x4', '[0, 0, 1] [2, 3, 4] [1, 1, 2]'],
    ['drops an axis and adds one', '5x3x4', '[0, 2, 0] [5, 1, 4] [1, 1, 1]', '5x1x4', '1x5x4', '[0, 0, 2, 0]'],
  ])('goes first if it %s', async (_, whole, window, part, shape, after) => {
    const checks = `CHECK: flow.tensor.reshape\nCHECK: ${after}\nCHECK-NOT: flow.tensor.reshape`;
    await check([hoistViews], program(whole, window, part, shape), checks);
  });

  it.each([
    ['the slice starts within a step', '5x18', '[0, 4] [5, 6] [1, 1]', '5x6', '5x2x3'],
    ['the whole ends within a step', '5x17', '[0, 6] [5, 6] [1, 1]', '5x6', '5x2x3'],
    ['it splits a strided axis', '5x18', '[0, 0] [5, 6] [1, 3]', '5x6', '5x2x3'],
    ['it merges across a cut', '5x18', '[0, 6] [5, 6] [1, 1]', '5x6', '30'],
    ['it merges across an axis that is dropped', '5x3x4', '[0, 2, 0] [5, 1, 4] [1, 1, 1]', '5x1x4', '20'],
  ])('stays if %s', async (_, whole, window, part, shape) => {
    await check([hoistViews], program(whole, window, part, shape), 'CHECK: extract_slice %arg0');
  });
});

it('a reshape passes only the last few of a long chain of slices', async () => {
  const slices = Array.from({ length: 40 }, (_, at) =>
    slice(`s${at}`, at === 0 ? 'x' : `s${at - 1}`, `[1, 0] [${41 - at}, 6] [1, 1]`, `${42 - at}x6`, `${41 - at}x6`),
  );
  const source = reading('42x6', '2x2x3', ...slices, reshape('view', 's39', '2x6', '2x2x3'));
  await check([hoistViews], source, 'CHECK: extract_slice %arg0\nCHECK: flow.tensor.reshape\nCHECK: extract_slice');
});

describe('after a transpose', () => {
  const transposed = generic('moved', 'kij->ijk', 'x: 6x2x3', '2x3x6', []);

  it.each([
    ['a reshape of neighbours', '6x2x3', reshape('view', 'moved', '2x3x6', '6x2x3'), 'reshape %arg0'],
    ['a slice', '3x2', slice('view', 'moved', '[1, 0, 1] [1, 3, 2] [1, 1, 3]', '2x3x6', '3x2'), '%arg0[1, 1, 0]'],
  ])('%s goes first', async (_, shape, view, after) => {
    await check([hoistViews], reading('6x2x3', shape, transposed, view), `CHECK: ${after}`);
  });

  it('a reshape stays if it merges axes that lay apart', async () => {
    const source = reading('6x2x3', '2x18', transposed, reshape('view', 'moved', '2x3x6', '2x18'));
    await check([hoistViews], source, 'CHECK: ins(%arg0\nCHECK: flow.tensor.reshape');
  });

  it('a view stays if it must be stored anyway', async () => {
    const source = main('x: 6x2x3', 'view: 6x6', transposed, reshape('view', 'moved', '2x3x6', '6x6'));
    await check([hoistViews], source, 'CHECK: ins(%arg0\nCHECK: flow.tensor.reshape');
  });
});
