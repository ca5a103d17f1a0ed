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

  test('may have ZIP64 records, names in any script, no axis or no element', async () => {
    const expected = { 重み: tensorFromValues('f32', [], [1.5]), empty: zeroTensor('i32', [0, 3]) };
    expect(Object.fromEntries(await readNpz(fixture('zip64.npz')))).toEqual(expected);
  });

  test('are written back byte for byte', async () => {
    for await (const [, bytes] of readZip(fixture('plain.npz'))) expect(writeNpy(readNpy(bytes))).toEqual(bytes);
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
    [`'|O'`, '(1,)', /holds pickled Python objects/],
    [`'<i4'`, `(${'1,'.repeat(65)})`, /has 65 axes, but the limit is 64/],
    [`'<i4'`, '(99999999999, 99999999999, 0)', /more than 2\^53 elements/],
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
      if (outcome instanceof Map) expect([...outcome]).toEqual([['x', tensor]]);
      else expect(outcome).toBeInstanceOf(WeftError);
    }
  });
});

describe('an archive is refused', async () => {
  const zeros = Buffer.from(await writeNpz([['x', zeroTensor('ui8', [1 << 20])]], { compress: true }));
  const [directory, end] = [zeros.indexOf('PK\x01\x02'), zeros.length - 22];
  const stating = (size: number) => {
    const archive = Buffer.from(zeros);
    archive.writeUInt32LE(size, directory + 24);
    return archive;
  };

  test.each([
    [100, 'does not unpack to its 100 bytes'],
    [2 ** 30, 'is too short to unpack to 1073741824 bytes'],
    [2 ** 31 + 1, 'but the limit is 2 GiB'],
  ])('if an entry of a megabyte states %i bytes', (size, message) =>
    expect(readNpz(stating(size))).rejects.toThrow(message),
  );

  test('if its entries share their data', async () => {
    const archive = Buffer.concat([zeros.subarray(0, end), zeros.subarray(directory)]);
    archive.writeUInt16LE(2, archive.length - 12);
    archive.writeUInt32LE(2 * (end - directory), archive.length - 10);
    await expect(readNpz(archive)).rejects.toThrow('its entries overlap');
  });

  test('if an array would be lost', async () => {
    const entry = ['x', zeroTensor('f32', [])] as const;
    const twice = await writeNpz([entry, ['y', entry[1]]]);
    await expect(readNpz(twice.with(-12, 1))).rejects.toThrow('its directory has 2 entries, but states 1');
    const renamed = Buffer.from(Buffer.from(twice).toString('latin1').replaceAll('y.npy', 'x.npy'), 'latin1');
    await expect(readNpz(renamed)).rejects.toThrow("holds 'x' twice");
  });
});
