import { describe, expect, it } from 'vitest';
import { check, count, floats, generic, main, slice } from '../../test/programs.ts';
import { indexConcats } from './index-concats.ts';
import { padToInsert } from './pad-to-insert.ts';

/** `parts` is as `p: 2x3, b: 2x5`. */
function concat(name: string, axis: number, parts: string, shape: string): string {
  const list = parts.split(', ').map((part) => part.split(': '));
  const [values, types] = [list.map(([value]) => `%${value}`), list.map(([, each]) => floats(each))];
  return `%${name} = tensor.concat dim(${axis}) ${values} : (${types}) -> ${floats(shape)}`;
}

describe('two slices of one tensor', () => {
  const program = (width: number, first: string, second: string): string => {
    const [whole, [a, b]] = [`5x${width}`, [first, second].map((rows) => rows.split('+'))];
    return main(
      `x: ${whole}`,
      `y: ${whole}`,
      slice('a', 'x', `[${a[0]}, 0] [${a[1]}, ${width}] [1, 1]`, whole, `${a[1]}x${width}`),
      slice('b', 'x', `[${b[0]}, 0] [${b[1]}, ${width}] [1, 1]`, whole, `${b[1]}x${width}`),
      concat('y', 0, `a: ${a[1]}x${width}, b: ${b[1]}x${width}`, whole),
    );
  };

  it('are a roll', async () => {
    await check([indexConcats], program(8, '2+3', '0+2'), 'CHECK: (d0 + 2) mod 5\nCHECK-NOT: tensor.concat');
  });

  it.each([
    ['overlap', program(8, '1+3', '0+2')],
    ['leave out the start', program(8, '2+3', '1+2')],
    ['have short rows', program(3, '2+3', '0+2')],
  ])('stay if they %s', async (_, source) => {
    await check([indexConcats], source, 'CHECK: tensor.concat');
  });
});

describe('insertions', () => {
  const PARAMETERS = 'p: 2x3, q: 2x1, r: 2x2';
  const first = concat('first', 1, 'p: 2x3, q: 2x1', '2x4');

  it.each([
    ['repeats the parts of another', 'p: 2x3, q: 2x1, r: 2x2', 3],
    ['starts with another', 'first: 2x4, r: 2x2', 3],
    ['only starts as another does', 'p: 2x3, r: 2x2, q: 2x1', 5],
  ])('for a concatenation that %s', async (_, parts, insertions) => {
    const source = main(PARAMETERS, 'first: 2x4, second: 2x6', first, concat('second', 1, parts, '2x6'));
    expect(count(await check([padToInsert], source, 'CHECK-NOT: concat'), 'insert_slice')).toBe(insertions);
  });

  it('keep apart two concatenations that extend one', async () => {
    const others = [concat('second', 1, 'first: 2x4, r: 2x2', '2x6'), concat('third', 1, 'first: 2x4, q: 2x1', '2x5')];
    await check([padToInsert], main(PARAMETERS, 'second: 2x6, third: 2x5', first, ...others), 'CHECK-NOT: concat');
  });

  it('start with the part that a kernel can write in place', async () => {
    const negated = generic('negated', 'ij->ij', 'q: 2x1', '2x1', ['arith.negf %a']);
    const source = main(PARAMETERS, 'y: 2x4', negated, concat('y', 1, 'p: 2x3, negated: 2x1', '2x4'));
    await check([padToInsert], source, 'CHECK: [0, 3] [2, 1]\nCHECK: [0, 0] [2, 3]');
  });
});
