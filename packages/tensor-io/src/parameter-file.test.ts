import { readFileSync } from 'node:fs';
import {
  ELEMENT_TYPES,
  findParameters,
  tensorBytes,
  tensorFromBytes,
  tensorFromValues,
  tensorToNumbers,
  WeftError,
  zeroTensor,
} from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { readParameters, splitScope, writeParameters } from './index.ts';

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const write = (format, record) => Buffer.concat(writeParameters(format, Object.entries(record)));
const pair = tensorFromValues('f32', [2], [1, 2]);

async function readAll(source) {
  const tensors = {};
  for (const [key, { type, shape, size, read }] of (await readParameters(source)).entries) {
    const bytes = await read(0, size);
    tensors[key] = type ? tensorFromBytes(type, shape, new Uint8Array(bytes)) : [...bytes];
  }
  return tensors;
}

function safetensors(index: object, size: number): Buffer {
  const text = Buffer.from(JSON.stringify(index));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, Buffer.alloc(size)]);
}

describe.each(['safetensors', 'irpa'] as const)('.%s', (format) => {
  test("is read as the format's own tools write it", async () => {
    const tensors = Object.values(await readAll(fixture(`weights.${format}`)));
    expect(tensors.map(({ type }) => type).sort()).toEqual('bf16 f16 f32 f8E4M3FN i1 i64 i8 ui8'.split(' '));
    for (const tensor of tensors) expect([tensor.shape, tensorToNumbers(tensor)].join(';')).toBe('2,3;0,1,1,1,0,1');
  });

  test('reads back what is written', async () => {
    const tensors = {
      odd: tensorFromValues('i8', [3], [1, -2, 3]),
      'é "quoted"': pair,
      empty: zeroTensor('f16', [0, 4]),
      scalar: tensorFromValues('ui64', [], [2n ** 63n]),
    };
    expect(await readAll(write(format, tensors))).toEqual(tensors);
    expect(await readAll(write(format, {}))).toEqual({});
  });

  test('holds every type that a module stores, in a form that fits its parameter', async () => {
    const types = ELEMENT_TYPES.filter((type) => !type.startsWith('complex'));
    const tensors = types.map((type) => [type, tensorFromValues(type, [2], [1, 1])] as const);
    const file = await readParameters(Buffer.concat(writeParameters(format, tensors)));
    const specs = types.map((type) => ({ scope: '', key: type, type, shape: [2] }));
    const contents = findParameters(specs, [file]).map(async ({ size, read }) => [...(await read(0, size))]);
    expect(await Promise.all(contents)).toEqual(tensors.map(([, tensor]) => [...tensorBytes(tensor)]));
  });

  test('is read by range, beyond 4 GiB', async () => {
    const size = 5 * 2 ** 30;
    const [head, ...rest] = writeParameters(format, Object.entries({ a: zeroTensor('f32', [0]), b: pair }));
    const view = Buffer.from(head.buffer);
    if (format === 'irpa') {
      view.writeBigUInt64LE(BigInt(size + 8), 80);
      view.writeBigUInt64LE(BigInt(size), 96 + 80 + 60);
    }
    const a = { dtype: 'U8', shape: [size], data_offsets: [0, size] };
    const b = { dtype: 'F32', shape: [2], data_offsets: [size, size + 8] };
    const index = format === 'irpa' ? head : safetensors({ a, b }, 0);
    const read = (offset, length) =>
      offset === index.length + size
        ? Buffer.concat(rest).subarray(0, length)
        : Buffer.concat([index.subarray(offset)], length);
    const { entries } = await readParameters({ size: index.length + size + 8, read });
    expect([...(await entries.get('b').read(0, 8))]).toEqual([...tensorBytes(pair)]);
  });

  test('is refused when it is cut off, and never fails in another way when it is damaged', async () => {
    const file = write(format, { a: pair, b: pair });
    const end = file.lastIndexOf(Buffer.from(tensorBytes(pair))) + 8;
    for (let length = 0; length < end; length++) {
      await expect(readParameters(file.subarray(0, length))).rejects.toThrow(WeftError);
    }
    for (let at = 0; at < end; at++) {
      for (const mask of [1, 0xff]) {
        const { entries = [] } = await readParameters(file.with(at, file[at] ^ mask)).catch((error) => {
          expect(error).toBeInstanceOf(WeftError);
          return {};
        });
        for (const [, { size, read }] of entries) expect(await read(0, size)).toHaveLength(size);
      }
    }
  });
});

test('a splat entry repeats its pattern from any offset', async () => {
  const half = [0, 0, 0, 0x3f];
  expect(await readAll(fixture('splat.irpa'))).toEqual({
    halves: Array(6).fill(half).flat(),
    sevens: [7, 0, 7, 0, 7, 0],
  });
  const { entries } = await readParameters(fixture('splat.irpa'));
  expect([...(await entries.get('halves').read(3, 6))]).toEqual([0x3f, ...half, 0]);
});

test('linked archives are read as one, without their erased entries', async () => {
  const [first, second] = [write('irpa', { old: pair, a: pair }), write('irpa', { b: pair })];
  first.writeBigUInt64LE(BigInt(first.length), 16);
  first.writeUInt32LE(0, 96 + 8);
  expect(await readAll(Buffer.concat([first, second]))).toEqual({ a: pair, b: pair });
});

test('an index whose entries all name the same long text is refused', async () => {
  const keys = ['x'.repeat(100_000), ...Array(100).keys()];
  const file = write('irpa', Object.fromEntries(keys.map((key) => [`key${key}`, pair])));
  for (const at of keys.keys()) file.copy(file, 96 + 80 * at + 36, 96 + 20, 96 + 36);
  await expect(readParameters(file)).rejects.toThrow('its index is too large, or overlaps itself');
});

const entry = (start: number, shape = [2]) => ({ dtype: 'F32', shape, data_offsets: [start, start + 8] });

test.each([
  [safetensors({ a: entry(0, [3]) }, 8), "'a' is 3xf32, but has 8 bytes"],
  [safetensors({ a: entry(0), b: entry(4) }, 12), "'b' overlaps"],
  [safetensors({ a: entry(0) }, 9), 'but should have'],
  [safetensors({ a: null }, 0), "'a' needs a dtype"],
  [Buffer.from('version https://git-lfs.github.com/spec/v1'), 'Git LFS pointer'],
  [Buffer.from('{\n  "metadata": {}, "weight_map": {}}'), 'name each shard'],
  [Buffer.from('GGUF\x03\0\0\0\x10\0\0\0'), 'it is a GGUF file'],
])('refuses file %#', (bytes, message) => expect(readParameters(bytes)).rejects.toThrow(message));

test.each([
  ['model=a=b.irpa', 'model', 'a=b.irpa'],
  ['./a=b.irpa', undefined, './a=b.irpa'],
  ['https://example.com/w.irpa?v=2', undefined, 'https://example.com/w.irpa?v=2'],
])('splits %s', (text, scope, file) => expect(splitScope(text)).toEqual({ scope, file }));
