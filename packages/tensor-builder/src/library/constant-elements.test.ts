import { Block, Builder, DenseElements, f32, tensorType } from '@weft/ir-core';
import { expect, test } from 'vitest';
import { buildFunction } from '../functions.ts';
import { concat } from '../ops/padding.ts';
import { elementsOf } from './constant-elements.ts';

test('constants stay known beside an argument', () => {
  const type = tensorType([2], f32);
  let known: unknown[] = [];
  buildFunction(new Builder(new Block()), { name: 'main', parameters: [{ name: 'x', type }] }, (builder, [x]) => {
    const elements = elementsOf(
      concat([builder.full([2], 1, f32), x, builder.constant(DenseElements.of(type, [2, 1.5]))], 0),
    );
    known = elements.map(({ splat }) => splat?.constant);
    return elements;
  });
  expect(known).toEqual([1, 1, undefined, undefined, 2, 1.5]);
});
