import { expect, test } from 'vitest';
import { layOut } from '../workers/layout.ts';
import { cardsOf } from './cards.ts';

test('a tensor that is read all down a long graph is named, and not joined by edges', () => {
  const node = (name: string, ...sources: number[]) => ({ kind: 'host', name, types: '', sources }) as const;
  const nodes = [node('mask'), node('x'), ...Array.from({ length: 40 }, (_, at) => node('layer', at + 1, 0))];
  const cards = cardsOf(nodes, []);
  expect(cards[3]).toMatchObject({ lines: ['layer'], sources: [2, 0] });
  expect(cards[41]).toMatchObject({ lines: ['layer', '← mask'], sources: [40] });
  const { centres, edges } = layOut(cards);
  for (const { from, to, path } of edges)
    expect([centres[from].y < centres[to].y, path.includes('NaN')]).toEqual([true, false]);
});
