import { readFileSync } from 'node:fs';
import { ELEMENT_TYPES, tensorFromValues, tensorToNumbers, WeftError, zeroTensor } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { readNpy, readNpz, writeNpy, writeNpz } from './index.ts';
import { readZip } from './zip.ts';

const fixture = (name: string) => new Uint8Array(readFileSync(new URL(`../fixtures/${name}`, import.meta.url)));
const plain = await readNpz(fixture('plain.npz'));

function npyWithHeader(dictionary: string, version = 1): Uint8Array {
  const length = version === 1 ? [dictionary.length, 0] : [dictionary.length, 0, 0, 0];
  return Uint8Array.of(0x93, ...Buffer.from('NUMPY'), version, 0, ...length, ...Buffer.from(dictionary), 7, 0, 0, 0);
}

describe('files that NumPy wrote', () => {
  test('give every element type that they can name', () => {
    const named = ELEMENT_TYPES.filter((type) => !/^(u?i[24]$|f\dE)/.test(type));
    expect([...plain.values()].map(({ type }) => type).sort()).toEqual(named.sort());
    for (const tensor of plain.values()) {
      const values = Array.from({ length: 24 }, (_, i) => (tensor.type === 'i1' ? i % 2 : i));
      expect(tensor.shape).toEqual([2, 3, 4]);
      expect(tensorToNumbers(tensor)).toEqual(tensor.type.startsWith('c') ? values.flatMap((x) => [x, 0]) : values);
    }
  });

  test('read the same when deflated, big-endian and column-major', async () => {
    const awkward = await readNpz(fixture('awkward.npz'));
    expect(awkward.size).toBe(13);
    for (const [name, tensor] of awkward) expect(tensor).toEqual(plain.get(name));
  });

  test('are written back byte for byte', async () => {
    for (const bytes of (await readZip(fixture('plain.npz'))).values()) expect(writeNpy(readNpy(bytes))).toEqual(bytes);
  });
});

test.each([[[]], [[5]], [[0, 3]]])('a tensor of shape %j survives .npy', (shape) => {
  const tensor = zeroTensor('f32', shape);
  expect(readNpy(writeNpy(tensor))).toEqual(tensor);
});

test.each([false, true])('tensors survive .npz, with compress = %s', async (compress) => {
  const tensors = new Map([...plain, ['größe', zeroTensor('i8', [0])]]);
  expect(await readNpz(await writeNpz(tensors, { compress }))).toEqual(tensors);
});

test('a version 2 header with reordered keys and no padding reads', () => {
  const bytes = npyWithHeader(`{"shape": (1L,), "fortran_order": False, "descr": "<i4"}`, 2);
  expect(readNpy(bytes)).toEqual(tensorFromValues('i32', [1], [7]));
});

describe('a bad file is refused', () => {
  test.each([
    [`'<U4'`, '(1,)', /holds dtype '<U4'/],
    [`[('a', '<i4')]`, '(1,)', /holds records/],
    [`'<i4'`, '(-1,)', /no valid 'shape'/],
    [`'<i4'`, '(99999999999, 2)', /cut off: 99999999999x2xi32 takes/],
  ])('with dtype %s and shape %s', (dtype, shape, message) => {
    const bytes = npyWithHeader(`{'descr': ${dtype}, 'fortran_order': False, 'shape': ${shape}}`);
    expect(() => readNpy(bytes)).toThrow(message);
  });

  test('if what follows an array is not another', () => {
    const tensor = tensorFromValues('i32', [2], [10, 1]);
    const npy = writeNpy(tensor);
    expect(readNpy(Uint8Array.of(...npy, ...npy))).toEqual(tensor);
    const withCarriageReturn = Uint8Array.from([...npy].toSpliced(-8, 0, 13));
    expect(() => readNpy(withCarriageReturn)).toThrow('damaged: more follows the array, at byte 136');
  });

  test('wherever it is cut off', async () => {
    const tensor = zeroTensor('f32', [3]);
    const [npy, npz] = [writeNpy(tensor), await writeNpz([['x', tensor]])];
    for (let end = 0; end < npy.length; end++) expect(() => readNpy(npy.subarray(0, end))).toThrow(WeftError);
    for (let end = 0; end < npz.length; end++) await expect(readNpz(npz.subarray(0, end))).rejects.toThrow(WeftError);
  });

  test.each([false, true])('if a changed byte would alter its values, with compress = %s', async (compress) => {
    const tensor = tensorFromValues('i32', [3], [1, 2, 3]);
    const bytes = await writeNpz([['x', tensor]], { compress });
    for (let index = 0; index < bytes.length; index++) {
      const outcome = await readNpz(bytes.with(index, ~bytes[index])).catch((error: unknown) => error);
      if (outcome instanceof Map) expect([...outcome.values()]).toEqual([tensor]);
      else expect(outcome).toBeInstanceOf(WeftError);
    }
  });
});
