import { tensorFromValues, tensorToNumbers } from '@weft/module-format';
import { writeNpy, writeNpz } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { defaultSizes } from '../run/dynamic-dims.ts';
import { makeInputs } from './inputs.ts';

const tokens = (name: string, length = 'sequence') =>
  ({ name, type: 'i64', shape: [null, null], dimNames: ['batch', length] }) as const;
const specs = ['input_ids', 'attention_mask', 'token_type_ids', 'position_ids'].map((name) => tokens(name));
const valuesOf = async (...given: [number, File | string][]) =>
  (await makeInputs(specs, { seed: 0, sizes: defaultSizes(specs), given: new Map(given) })).map(tensorToNumbers);
const ids = tensorFromValues('i64', [1, 3], [7, 8, 9]);

test('a decoder starts with an empty cache, and a mask as long as its tokens', () => {
  const lengths = ['sequence_length', 'past_sequence_length + 1', 'past_sequence_length'];
  expect([...defaultSizes(lengths.map((length) => tokens('x', length))).values()]).toEqual([1, 16, 16, 0]);
});

test("a file sets the dims that others share, and a transformer's other inputs make sense", async () => {
  const expected = [
    [7, 8, 9],
    [1, 1, 1],
    [0, 0, 0],
    [0, 1, 2],
  ];
  expect(await valuesOf([0, new File([writeNpy(ids)], 'ids.npy')])).toEqual(expected);
  const archive = await writeNpz([
    ['other', tensorFromValues('i64', [1], [0])],
    ['input_ids', ids],
  ]);
  expect(await valuesOf([0, new File([archive], 'all.npz')])).toEqual(expected);
});

test('what is wrong is said of its input', async () => {
  await expect(valuesOf([1, '1 2'])).rejects.toThrow('attention_mask: 1x16xi64 takes 16 values, but got 2');
  await expect(valuesOf([1, new File(['text'], 'mask.npy')])).rejects.toThrow(/^attention_mask: mask.npy: [^-]/);
  await expect(valuesOf([0, new File([writeNpy(ids), '\n'], 'ids.npy')])).rejects.toThrow('more follows the array');
  const sizes = new Map([
    ['batch', 1e5],
    ['sequence', 1e5],
  ]);
  await expect(makeInputs(specs, { seed: 0, sizes, given: new Map() })).rejects.toThrow(
    'input_ids: 100000x100000xi64 is too large',
  );
});

test('one array never stands for several inputs, nor does order outweigh names', async () => {
  const archiveOf = async (...names: string[]) =>
    new File([await writeNpz(names.map((name) => [name, ids]))], 'all.npz');
  for (const file of [await archiveOf('input_ids'), await archiveOf('input_ids', 'other')])
    await expect(valuesOf([0, file], [1, file])).rejects.toThrow(
      "attention_mask: all.npz: no array has this input's name",
    );
  const file = new File([writeNpy(ids)], 'ids.npy');
  await expect(valuesOf([0, file], [1, file])).rejects.toThrow('only a .npz archive can hold several inputs');
});

test('inputs without names take an archive in order', async () => {
  const [spec, one, two] = [
    { type: 'i32', shape: [] } as const,
    ...[1, 2].map((x) => tensorFromValues('i32', [], [x])),
  ];
  const file = new File(
    [
      await writeNpz([
        ['y', one],
        ['x', two],
      ]),
    ],
    'all.npz',
  );
  const given = new Map([0, 1].map((at) => [at, file]));
  expect(await makeInputs([spec, spec], { seed: 0, sizes: new Map(), given })).toEqual([one, two]);
});

test('a file that was written after it was chosen is named, with what to do', async () => {
  const file = new File([], 'ids.npy');
  file.arrayBuffer = () => Promise.reject(new DOMException('permission problems', 'NotReadableError'));
  await expect(valuesOf([0, file])).rejects.toThrow(/^input_ids: ids.npy has changed.*choose it again$/);
});
