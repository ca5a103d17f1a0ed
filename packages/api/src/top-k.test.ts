// A top-k whose count is an argument, as samplers call it.
import { node, tensorType, writeModel } from '@weft/input-onnx/testing';
import { tensorFromValues, tensorToNumbers } from '@weft/module-format';
import { expect, it } from 'vitest';
import { compile, createSession } from './index.ts';

const INT64 = 7;

const SOURCE = writeModel({
  inputs: { x: tensorType(['rows', 'length']), k: tensorType([1], INT64) },
  outputs: { values: undefined, indices: undefined },
  nodes: [node('values, indices = TopK(x, k)')],
});

it('selects, and does not sort, where the count turns out to be small', async () => {
  const text = new TextDecoder().decode(await createSession(['--compile-to=flow']).compile(SOURCE));
  expect(text.match(/weft\.prefix = \d+/g)).toEqual(['weft.prefix = 64']);
});

it('gives the same order on either side of that bound, with the first of equals first', async () => {
  const model = await compile(SOURCE, { threads: 1, inline: true });
  const top = (row: number[], count: number) =>
    model.run(tensorFromValues('f32', [1, row.length], row), tensorFromValues('i64', [1], [count]));
  try {
    for (const length of [5, 70, 1000]) {
      const row = Array.from({ length }, (_, at) => (at * 37) % 211);
      const order = [...row.keys()].sort((a, b) => row[b] - row[a]);
      for (const count of [0, 1, 5, 64, 65, length].filter((each) => each <= length)) {
        const wanted = order.slice(0, count);
        const results = (await top(row, count)).map((result) => [...tensorToNumbers(result)]);
        expect(results).toEqual([wanted.map((at) => row[at]), wanted]);
      }
    }
    await expect(top([1, 2], 3)).rejects.toThrow("3 elements can't be taken");
  } finally {
    await model.dispose();
  }
});
