import { tensorToNumbers } from '@weft/module-format';
import type { ElementType, TensorSpec } from '@weft/module-format';
import { expect, test } from 'vitest';
import { bindInputs } from './inputs.ts';

function bind(inputs: TensorSpec[], ...given: unknown[]) {
  const program = { body: [], yields: { numbers: [], buffers: [] } };
  const tensors = bindInputs({ name: 'main', signature: { inputs, outputs: [] }, program }, given);
  return tensors.map((tensor) => [tensor.shape, tensorToNumbers(tensor)]);
}

const x = (type: ElementType, ...shape: (number | null)[]): TensorSpec => ({ name: 'x', type, shape });

test.each<[TensorSpec, unknown, number[], number[]]>([
  [x('f32', null, 2), Float32Array.of(9, 1, 2, 3, 4).subarray(1), [2, 2], [1, 2, 3, 4]],
  [x('f32', null, 2), [], [0, 2], []],
  [x('f32', null, null), [Float32Array.of(1), [2]], [2, 1], [1, 2]],
  [x('f32', null, null), { shape: [1, 2], data: [1, 2] }, [1, 2], [1, 2]],
  [x('i64', 3), [1, 2n, true], [3], [1, 2, 1]],
  [x('f16'), 0.1, [], [0.0999755859375]],
  [x('ui8', 1), Uint8ClampedArray.of(200), [1], [200]],
  [x('complex<f32>', null), [[1, 2]], [1], [1, 2]],
  [x('i32', 1), { x: [5] }, [1], [5]],
])('%j takes %o', (spec, input, shape, values) => {
  expect(bind([spec], input)).toEqual([[shape, values]]);
});

test.each<[TensorSpec, unknown, string]>([
  [x('f32', 2, 3), [1, 2], 'expected 2x3xf32, but got 2 values instead of 6'],
  [x('f32', null, 3), [1, 2], 'expected ?x3xf32, but got 2 values, which is not a multiple of 3'],
  [x('f32', null, null), [1, 2], 'expected ?x?xf32, but got 2 values, which leaves the shape open'],
  [x('f32', 1), Int32Array.of(1), 'expected 1xf32, but got Int32Array data; pass Float32Array data'],
  [x('f32', 2, 1), { type: 'f32', shape: [1, 2], data: [1, 2] }, 'expected 2x1xf32, but got 1x2xf32'],
  [x('f16', 1), { type: 'bf16', shape: [1], data: Uint16Array.of(1) }, 'expected 1xf16, but got 1xbf16'],
  [x('f32', null), { shape: [3], data: [1] }, 'expected 3xf32, but got 1 value instead of 3'],
  [x('f32', 2, 1), [[1, 2]], 'expected 2x1xf32, but got arrays nested as 1x2'],
  [x('f32', 2, 2), [[1, 2], [3]], 'the nested arrays are ragged'],
  [x('f32', 2), [1, '2'], 'element 1 is "2", which f32 cannot hold'],
  [x('i1', 1), Uint8Array.of(255), 'element 0 is 255, which i1 cannot hold'],
  [x('f32', null), { shape: [1.5], data: [1] }, 'expected ?xf32, but got an object without a `shape` of whole numbers'],
  [x('f32', null), { shape: [-1], data: [] }, 'expected ?xf32, but got an object without a `shape` of whole numbers'],
  [x('f32'), undefined, 'expected f32, but got undefined'],
  [x('f32'), Promise.resolve(1), 'expected f32, but got a value of type Promise'],
])('%j refuses %o', (spec, input, message) => {
  expect(() => bind([spec], input)).toThrow(`main: argument 0 (x): ${message}`);
});

test('an array whose buffer has gone does not pass for an empty one', () => {
  const array = new Float32Array(2);
  structuredClone(array, { transfer: [array.buffer] });
  expect(() => bind([x('f32', null)], array)).toThrow('a Float32Array whose buffer was detached or shrunk');
  expect(bind([x('f32', null)], new Float32Array())).toEqual([[[0], []]]);
});

test('an array that holds itself is refused', () => {
  const array: unknown[] = [];
  array.push(array);
  expect(() => bind([x('f32', null)], array)).toThrow('arrays nested as 1x1x1');
});

test('arguments go by name, even when they are named like the fields of a tensor', () => {
  const inputs = ['data', 'shape'].map((name) => ({ ...x('i32', 1), name }));
  expect(bind(inputs, { shape: [2], data: [1] })).toEqual(bind(inputs, [1], [2]));
  expect(() => bind(inputs, { data: [1] })).toThrow("main: the argument 'shape' is missing");
  expect(() => bind(inputs, { data: [1], size: [1] })).toThrow("main: no argument is called 'size'");
  expect(() => bind(inputs, [1])).toThrow(
    'main: expected 2 arguments, but got 1\nnote: the signature is main(data: 1xi32, shape: 1xi32) -> ()',
  );
});
