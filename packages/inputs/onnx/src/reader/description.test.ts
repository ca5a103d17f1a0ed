import { expect, it } from 'vitest';
import { externalData, node, tensor, tensorType, writeModel } from '../testing.ts';
import { describeOnnx } from './index.ts';

it('gives what a file declares, and the files that it needs', async () => {
  const stored = (name, location) => tensor(name, [2], externalData({ location }));
  const model = writeModel({
    inputs: { x: tensorType(['None', 2, '', -1], 7), w: tensorType([2]), flag: tensorType([], 9) },
    outputs: { y: tensorType(undefined, 2), z: undefined },
    initializers: [stored('w', './a\\w.bin'), stored('v', 'a/w.bin'), stored('unused', 'u.bin'), stored('t', '../t')],
    nodes: [node('y = Sum(x, w, v)'), node('z = Neg(t)')],
  });
  expect(await describeOnnx(model, 'm.onnx')).toEqual({
    inputs: [
      { name: 'x', type: 'i64', shape: ['None', 2, '', ''] },
      { name: 'flag', type: 'i1', shape: [] },
    ],
    outputs: [{ name: 'y', type: 'ui8' }, { name: 'z' }],
    files: ['a/w.bin'],
  });
});

it('names a file that is no model', async () => {
  await expect(describeOnnx(new TextEncoder().encode('<html>'), 'm.onnx')).rejects.toThrow(/m\.onnx.*a web page/);
});
