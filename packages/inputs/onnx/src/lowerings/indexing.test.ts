// The operators that move elements. Expected values are onnxruntime's, or those of ONNX's reference where it lacks a case.
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { runNode } from '../../test/run-node.ts';

type Row = [type: string, rule: string, inputs: string[], attributes: Record<string, unknown>, outputs: string[]];

// prettier-ignore
const ROWS: Row[] = [
  ['Reshape', 'copies a 0 and infers a -1', ['2x2x2xf32=1 2 3 4 5 6 7 8', '2xi64=0 -1'], {}, ['2x4xf32=1 2 3 4 5 6 7 8']],
  ['Reshape', 'keeps a 0 with allowzero', ['0x3xf32=', '2xi64=3 0'], { allowzero: 1 }, ['3x0xf32=']],
  ['Flatten', 'counts its axis from the end', ['2x2x2xf32=1 2 3 4 5 6 7 8'], { axis: -1 }, ['4x2xf32=1 2 3 4 5 6 7 8']],
  ['Shape', 'clamps its bounds', ['2x3xf32=1 2 3 4 5 6'], { start: -1, end: 9 }, ['1xi64=3']],
  ['Squeeze', 'takes axes from the end', ['1x2x1xf32=1 2', '1xi64=-1'], {}, ['1x2xf32=1 2']],
  ['Unsqueeze', 'takes axes of the result, in any order', ['2xf32=1 2', '2xi64=-1 0'], {}, ['1x2x1xf32=1 2']],
  ['Expand', 'broadcasts both ways', ['2x1xf32=1 2', '3xi64=2 1 2'], {}, ['2x2x2xf32=1 1 2 2 1 1 2 2']],
  ['Slice', 'takes the largest integer for no limit', ['5xf32=1 2 3 4 5', '1xi64=-2', '1xi64=9223372036854775807'], {}, ['2xf32=4 5']],
  ['Slice', 'steps backward to the start', ['5xf32=1 2 3 4 5', '1xi64=9223372036854775807', '1xi64=-9223372036854775808', '1xi64=0', '1xi64=-2'], {}, ['3xf32=5 3 1']],
  ['Slice', 'clamps a backward start to the first element', ['5xf32=1 2 3 4 5', '1xi64=-9', '1xi64=-9', '1xi64=0', '1xi64=-1'], {}, ['1xf32=1']],
  ['Slice', 'is empty where the bounds cross', ['2x3xf32=1 2 3 4 5 6', '1xi64=2', '1xi64=1', '1xi64=-1'], {}, ['2x0xf32=']],
  ['Split', 'leaves the last part smaller', ['5xf32=1 2 3 4 5'], { num_outputs: 2 }, ['3xf32=1 2 3', '2xf32=4 5']],
  ['Split', 'takes sizes', ['2x3xf32=1 2 3 4 5 6', '2xi64=0 3'], { axis: -1 }, ['2x0xf32=', '2x3xf32=1 2 3 4 5 6']],
  ['Pad', 'pads named axes, and crops', ['2x3xf32=1 2 3 4 5 6', '2xi64=-1 1', 'f32=9', '1xi64=-1'], {}, ['2x3xf32=2 3 9 5 6 9']],
  ['Pad', 'reflects about the outer elements', ['3xf32=1 2 3', '2xi64=2 1'], { mode: 'reflect' }, ['6xf32=3 2 1 2 3 2']],
  ['Pad', 'wraps what cropping leaves', ['5xf32=1 2 3 4 5', '2xi64=-1 2'], { mode: 'wrap' }, ['6xf32=2 3 4 5 2 3']],
  ['Pad', 'repeats edges', ['2x3xf32=1 2 3 4 5 6', '4xi64=1 0 0 1'], { mode: 'edge' }, ['3x4xf32=1 2 3 3 1 2 3 3 4 5 6 6']],
  ['CenterCropPad', 'leans left', ['2x3xf32=1 2 3 4 5 6', '2xi64=3 2'], {}, ['3x2xf32=1 2 4 5 0 0']],
  ['Tile', 'repeats whole axes', ['2x1xf32=1 2', '2xi64=2 2'], {}, ['4x2xf32=1 1 2 2 1 1 2 2']],
  ['Trilu', 'takes an offset', ['2x3xf32=1 2 3 4 5 6', 'i64=1'], { upper: 0 }, ['2x3xf32=1 2 0 4 5 6']],
  ['DepthToSpace', 'orders blocks first', ['1x8x1x1xf32=1 2 3 4 5 6 7 8'], { blocksize: 2 }, ['1x2x2x2xf32=1 3 5 7 2 4 6 8']],
  ['DepthToSpace', 'orders channels first', ['1x8x1x1xf32=1 2 3 4 5 6 7 8'], { blocksize: 2, mode: 'CRD' }, ['1x2x2x2xf32=1 2 3 4 5 6 7 8']],
  ['SpaceToDepth', 'orders blocks first', ['1x2x2x2xf32=1 2 3 4 5 6 7 8'], { blocksize: 2 }, ['1x8x1x1xf32=1 5 2 6 3 7 4 8']],
  ['Gather', 'counts an index from the end', ['2x3xf32=1 2 3 4 5 6', 'i64=-1'], { axis: 1 }, ['2xf32=3 6']],
  ['GatherElements', 'takes fewer rows', ['2x3xf32=1 2 3 4 5 6', '1x2xi64=-1 0'], { axis: 1 }, ['1x2xf32=3 1']],
  ['GatherND', 'pairs batches', ['2x2x2xf32=1 2 3 4 5 6 7 8', '2x1xi64=1 -2'], { batch_dims: 1 }, ['2x2xf32=3 4 5 6']],
  ['ScatterElements', 'reduces repeated places', ['5xf32=1 2 3 4 5', '2xi64=1 -4', '2xf32=3 4'], { reduction: 'mul' }, ['5xf32=1 24 3 4 5']],
  ['ScatterND', 'replaces rows', ['2x3xf32=1 2 3 4 5 6', '1x1xi64=-1', '1x3xf32=7 8 9'], {}, ['2x3xf32=1 2 3 7 8 9']],
  ['ScatterND', 'rounds an integer mean down', ['2xi64=0 1', '2x1xi64=0 0', '2xi64=-1 -1'], { reduction: 'mean' }, ['2xi64=-1 1']],
  ['TensorScatter', 'wraps around', ['2x3x1xf32=0 0 0 0 0 0', '2x2x1xf32=1 2 3 4', '2xi64=0 5'], { mode: 'circular' }, ['2x3x1xf32=1 2 0 4 0 3']],
  ['OneHot', 'leaves a row cold for an index out of range', ['2xi64=-1 3', 'i64=3', '2xf32=2 5'], {}, ['2x3xf32=2 2 5 2 2 2']],
  ['ReverseSequence', 'leaves each tail', ['2x3xf32=1 2 3 4 5 6', '2xi64=2 3'], { batch_axis: 0, time_axis: 1 }, ['2x3xf32=2 1 3 6 5 4']],
  ['TopK', 'prefers the earlier of equals', ['4xf32=2 1 2 1', '1xi64=3'], { largest: 0 }, ['3xf32=1 1 2', '3xi64=1 3 0']],
  ['NonZero', 'lists positions by axis', ['2x2xf32=0 1 2 0'], {}, ['2x2xi64=0 1 1 0']],
  ['Compress', 'takes a short condition', ['2x3xf32=1 2 3 4 5 6', '2xi1=0 1'], { axis: -1 }, ['2x1xf32=2 5']],
  ['Unique', 'keeps the order of first sight', ['5xf32=3 1 3 2 1'], { sorted: 0 }, ['3xf32=3 1 2', '3xi64=0 1 3', '5xi64=0 1 0 2 1', '3xi64=2 2 1']],
  ['Unique', 'sorts whole slices', ['2x3xf32=1 1 1 2 0 2'], { axis: 1 }, ['2x2xf32=1 1 0 2', '2xi64=1 0', '3xi64=1 0 1', '2xi64=1 2']],
];

const tidy = (text: string): string => formatTensor(parseTensor(text));

describe.each([
  ['constant operands', true, false],
  ['constant operands and dynamic sizes', true, true],
  ['run-time operands', false, false],
  ['run-time operands and dynamic sizes', false, true],
])('with %s', (_, areConstant, isDynamic) => {
  test.each(ROWS)('%s %s', async (type, __, inputs, attributes, expected) => {
    const constants = areConstant ? [...inputs.keys()].slice(1) : [];
    const options = { attributes, opset: 29, outputs: expected.length, constants, dynamic: isDynamic && [0] };
    expect(await runNode(type, inputs, options)).toEqual(expected.map(tidy));
  });
});

test('early opsets take attributes where later ones take inputs', async () => {
  const run = (type: string, attributes: Record<string, unknown>, outputs = 1) =>
    runNode(type, ['1x3xf32=1 3 2'], { opset: 9, attributes, outputs });
  expect(await run('Slice', { starts: [1], ends: [2 ** 53], axes: [1] })).toEqual([tidy('1x2xf32=3 2')]);
  expect(await run('Pad', { pads: [0, 1, 0, 0], value: 0.5 })).toEqual([tidy('1x4xf32=0.5 1 3 2')]);
  expect(await run('Squeeze', {})).toEqual(['3xf32=1 3 2']);
  expect(await run('TopK', { k: 1 }, 2)).toEqual(['1x1xf32=3', '1x1xi64=1'].map(tidy));
});

test.each([
  ['Reshape', ['3xf32=1 2 3', '2xi64=2 -1'], "can't be reshaped"],
  ['Reshape', ['0x3xf32=', '2xi64=0 -1'], 'ambiguous'],
  ['Squeeze', ['2x1xf32=1 2', '1xi64=0'], 'a size is not 1'],
  ['Unsqueeze', ['2xf32=1 2', '2xi64=0 -3'], /named twice|must be distinct/],
  ['Expand', ['2xf32=1 2', '1xi64=3'], /can't be (expanded|broadcast)/],
  ['Slice', ['2xf32=1 2', '1xi64=0', '1xi64=2', '1xi64=0', '1xi64=0'], 'step must not be 0'],
  ['TopK', ['2xf32=1 2', '1xi64=3'], "3 elements can't be taken"],
])('%s refuses %j, while compiling or at run time', async (type, inputs, message) => {
  for (const constants of [[], [1, 2, 3, 4]])
    await expect(runNode(type, inputs, { constants })).rejects.toThrow(message);
});

test('an index out of range is refused if it is constant, and else stays inside the tensor', async () => {
  const inputs = ['2xf32=1 2', '2xi64=4294967296 -3'];
  await expect(runNode('Gather', inputs, { constants: [1] })).rejects.toThrow('out of range');
  expect(await runNode('Gather', inputs)).toEqual(['2xf32=2 1']);
  expect(await runNode('ScatterElements', [...inputs, '2xf32=8 9'])).toEqual(['2xf32=1 2']);
});

test.each([
  ['Gather', ['0x2xf32=', '2xi64=0 0']],
  ['GatherElements', ['0xf32=', '2xi64=0 0']],
  ['GatherND', ['0x2xf32=', '1x1xi64=0']],
  ['ScatterElements', ['0xf32=', '1xi64=0', '1xf32=5']],
  ['ScatterND', ['0x2xf32=', '1x1xi64=0', '1x2xf32=5 6']],
])('%s refuses any index along an empty axis', async (type, inputs) => {
  for (const dynamic of [false, [0]])
    await expect(runNode(type, inputs, { dynamic })).rejects.toThrow('is empty, so no index is in range');
});

test('Gather takes no indices along an empty axis', async () => {
  expect(await runNode('Gather', ['0x2xf32=', '0xi64='], { dynamic: true })).toEqual([tidy('0x2xf32=')]);
});

test('Squeeze without axes refuses a dynamic size that turns out to be 1', async () => {
  await expect(runNode('Squeeze', ['1x2xf32=1 2'], { dynamic: true })).rejects.toThrow('name the axes');
});

test('a list of bounds whose length is dynamic is unsupported, and not invalid', async () => {
  await expect(runNode('Slice', ['3xf32=1 2 3', '1xi64=0', '1xi64=2'], { dynamic: true })).rejects.toMatchObject({
    name: 'UnsupportedError',
    message: expect.stringContaining('the length of the list of integers'),
  });
});

test('Split takes more constant sizes than it could read at run time', async () => {
  const sizes = Array.from({ length: 600 }, (_, at) => at % 2);
  const inputs = [`300xi32=${[...Array(300).keys()].join(' ')}`, `600xi64=${sizes.join(' ')}`];
  const parts = await runNode('Split', inputs, { constants: [1], outputs: 600 });
  expect(parts).toEqual(sizes.map((size, at) => (size ? `1xi32=${(at - 1) / 2}` : '0xi32=')));
});
