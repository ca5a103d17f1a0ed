import { expect, test } from 'vitest';
import type { ByteSource, ModuleSource } from './byte-source.ts';
import { WeftError } from './error.ts';
import { PIECE_SIZE, piecesOfStream } from './pieces.ts';
import { readModule } from './read-module.ts';
import type { TargetProgram } from './target-program.ts';
import { writeModule } from './write-module.ts';

const pattern = (size: number, seed: number) => new Uint8Array(size).map((_, index) => (index % 251) + seed);

function target(name: string, ...weights: Uint8Array[]): TargetProgram {
  return {
    name,
    code: [{ features: [], bytes: new TextEncoder().encode(name) }],
    kernels: [{ name: 'kernel' }],
    globals: weights.map((contents, index) => ({ name: `weight${index}`, size: contents.length, contents })),
    functions: [],
  };
}

/** Each target's code, then its weights. */
async function readAll(source: ModuleSource): Promise<Uint8Array[]> {
  const module = await readModule(source);
  const segments = module.targets.flatMap(({ code, globals }) => [
    code[0].bytes,
    ...globals.flatMap(({ contents }) => contents ?? []),
  ]);
  const contents = segments.map(({ size }) => new Uint8Array(size));
  for await (const pieces of module.stream(segments)) {
    for (const { index, offset, bytes } of pieces) contents[index].set(bytes, offset);
  }
  return contents;
}

test('bytes, buffers and blobs read back', async () => {
  const weights = [pattern(70, 1), pattern(0, 0), pattern(3, 2)];
  const file = writeModule([target('wasm', ...weights)]);
  for (const source of [file, file.buffer, new Blob([file])]) expect((await readAll(source)).slice(1)).toEqual(weights);
});

test('equal weights are stored once, aligned, and the output is reproducible', async () => {
  const write = () => writeModule([target('a', pattern(5000, 1)), target('b', pattern(5000, 1))]);
  const file = write();
  expect(file).toEqual(write());
  expect(file.length).toBeLessThan(6000);
  expect(Buffer.from(file).indexOf(pattern(5000, 1)) % 64).toBe(0);
  expect((await readAll(file))[3]).toEqual(pattern(5000, 1));
});

test('large weights are read in pieces, and small ones together', async () => {
  const weights = [pattern(9 << 20, 0), ...Array.from({ length: 100 }, (_, seed) => pattern(100, seed))];
  const file = writeModule([target('wasm', ...weights)]);
  const lengths: number[] = [];
  const read = (offset: number, length: number) => (lengths.push(length), file.subarray(offset, offset + length));
  const contents = await readAll({ size: file.length, read });
  expect(Buffer.concat(contents.slice(1)).equals(Buffer.concat(weights))).toBe(true);
  expect(lengths.length).toBeLessThan(6);
  expect(Math.max(...lengths)).toBe(8 << 20);
});

test.each(['bytes', undefined] as const)(
  'a stream of type %s is regrouped into pieces, and then let go',
  async (type) => {
    const weights = [pattern(100, 1), pattern(2 * PIECE_SIZE + 37, 2), pattern(100, 1), pattern(PIECE_SIZE - 192, 3)];
    const file = writeModule([target('wasm', ...weights)]);
    let open = 0;
    const sourceOf = (bytes: Uint8Array): ByteSource => ({
      size: file.length,
      read: (offset, length) => bytes.subarray(offset, offset + length),
      pieces(offset, length) {
        const end = Math.min(offset + length, bytes.length);
        const pull = (controller: ReadableByteStreamController) => {
          if (offset < end) return controller.enqueue(bytes.slice(offset, (offset = Math.min(offset + 100_003, end))));
          open--;
          controller.close();
          controller.byobRequest?.respond(0);
        };
        open++;
        return piecesOfStream(new ReadableStream({ type, pull, cancel: () => void open-- } as UnderlyingByteSource));
      },
    });
    expect(Buffer.concat((await readAll(sourceOf(file))).slice(1)).equals(Buffer.concat(weights))).toBe(true);
    await expect(readAll(sourceOf(file.subarray(0, -1)))).rejects.toThrow('cut off');
    await expect(readAll(sourceOf(file.with(PIECE_SIZE, 0)))).rejects.toThrow('fail their checksum');
    expect(open).toBe(0);
  },
);

test('every cut is refused, and every damaged byte is refused or is padding', async () => {
  const file = writeModule([target('wasm', pattern(70, 1))]);
  const intact = await readAll(file);
  for (let position = 0; position < file.length; position++) {
    await expect(readAll(file.subarray(0, position))).rejects.toThrow(/cut off|is empty/);
    const outcome = await readAll(file.with(position, file[position] ^ 0x10)).catch((error: unknown) => error);
    if (!(outcome instanceof WeftError)) expect(outcome).toEqual(intact);
  }
});

test('other files and other versions are explained', async () => {
  await expect(readModule(new File(['module { }'], 'model.mlir'))).rejects.toThrow('model.mlir: not a Weft module');
  await expect(readModule(writeModule([]).with(8, 9))).rejects.toThrow(
    /from a newer Weft.*format version 9.*update Weft/,
  );
  const text = Buffer.from(writeModule([])).toString('latin1');
  for (const mangled of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    Buffer.from(text.replace('\r', ''), 'latin1'),
  ]) {
    await expect(readModule(mangled)).rejects.toThrow('it was copied or redirected as text');
  }
  for (const other of [undefined, [1], new Response('')]) {
    await expect(readModule(other as unknown as ModuleSource)).rejects.toThrow('must be given as bytes');
  }
});

test.each<[string, object]>([
  ['a number `size`', { size: 64n, read: () => new Uint8Array(64) }],
  ['a number `size`', { size: NaN, read: () => new Uint8Array(64) }],
  ['must give a Uint8Array', { size: 64, read: () => new ArrayBuffer(64) }],
])('a source of the wrong form is not taken for a damaged file: %s', (message, source) =>
  expect(readModule(source as Blob)).rejects.toThrow(message),
);
