import { createSession, load } from '@weft/api';
import { tensorFromValues } from '@weft/module-format';
import { compareTensors } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { softmax } from '../benchmark/jax-layers.ts';
import { Random } from '../benchmark/random.ts';
import { StablehloWriter } from '../benchmark/stablehlo-writer.ts';
import { HALVE } from '../soak/program.ts';
import { bundle, visit } from './site.ts';

interface Report {
  readonly threads: number;
  readonly notes: string[];
  readonly shape: number[];
  readonly values: number[];
}

test('the runtime bundles for a browser with nothing but the module format', async () => {
  expect((await bundle('./runtime-page.ts')).packages).toEqual(['module-format', 'runtime']);
});

test.for([
  { isolated: true, threads: 2 },
  { isolated: false, threads: 1 },
])('a page with isolation $isolated runs a module on $threads thread(s)', async ({ isolated, threads }, context) => {
  const random = new Random(1);
  const writer = new StablehloWriter();
  const product = writer.matmul(writer.parameter([61, 37]), writer.constant([37, 23], random.floats(37 * 23, 1)));
  const source = writer.finish(softmax(writer, product));
  const module = await createSession(['--iree-hal-target-backends=wasm,vmvx']).compile(source);
  const input = random.floats(61 * 37, 1);

  const files = { '/model.weft': module, '/input.bin': new Uint8Array(input.buffer) };
  const report = await visit<Report>(context, { page: './runtime-page.ts', files, isolated });

  const reference = await load(module, { device: 'vmvx' });
  const [expected] = await reference.run(input);
  await reference.dispose();
  expect(compareTensors(tensorFromValues('f32', report.shape, report.values), expected)).toBeUndefined();
  expect(report.threads).toBe(threads);
  expect(report.notes.some((note) => /isolat/i.test(note))).toBe(!isolated);
});

test.for([true, false])(
  'a page with isolation %s aborts a kernel and a loop, inline and on a worker',
  async (isolated, context) => {
    const [vector, matrix] = [`tensor<${2 ** 21}xf32>`, `tensor<${2 ** 21}x${2 ** 21}xf32>`];
    const module = await createSession().compile(`${HALVE}
    func.func @pairs(%x: ${vector}) -> ${vector} {
      %rows = stablehlo.broadcast_in_dim %x, dims = [0] : (${vector}) -> ${matrix}
      %columns = stablehlo.broadcast_in_dim %x, dims = [1] : (${vector}) -> ${matrix}
      %larger = stablehlo.maximum %rows, %columns : ${matrix}
      %zero = stablehlo.constant dense<0.0> : tensor<f32>
      %sums = stablehlo.reduce(%larger init: %zero) applies stablehlo.add across dimensions = [1]
        : (${matrix}, tensor<f32>) -> ${vector}
      return %sums : ${vector}
    }`);
    const outcomes = ['TimeoutError', 0.75, 'TimeoutError', 0.75];
    expect(await visit(context, { page: './abort-page.ts', files: { '/model.weft': module }, isolated })).toEqual([
      { threads: 1, outcomes },
      { threads: isolated ? 2 : 1, outcomes },
    ]);
  },
);

// Only an engine that is newer than Node 20 uses the machine's exact dot product of bytes.
test('products of signed and of unsigned bytes are exact', async (context) => {
  const [rows, depth, columns] = [9, 4108, 21];
  const byte = (at: number): number => Math.imul(at + 1, 0x9e3779b1) >> 24;
  // The first row and column are extremes, whose pairs overflow 16 bits.
  const weights = Int8Array.from({ length: depth * columns }, (_, at) => (at % columns ? byte(at) : -128));
  const input = Float32Array.from({ length: rows * depth }, (_, at) => (at < depth ? -128 : byte(at + 7)));
  const [left, right, sums] = [`${rows}x${depth}`, `${depth}x${columns}`, `${rows}x${columns}`];
  const product = (type: string): string => `
    %${type} = stablehlo.bitcast_convert %bytes : (tensor<${left}xi8>) -> tensor<${left}x${type}>
    %${type}.sums = stablehlo.dot_general %${type}, %weights, contracting_dims = [1] x [0]
      : (tensor<${left}x${type}>, tensor<${right}xi8>) -> tensor<${sums}xi32>`;
  const source = `func.func @main(%x: tensor<${left}xf32>) -> tensor<${2 * rows}x${columns}xi32> {
    %bytes = stablehlo.convert %x : (tensor<${left}xf32>) -> tensor<${left}xi8>
    %weights = stablehlo.constant dense<"0x${Buffer.from(weights.buffer).toString('hex')}"> : tensor<${right}xi8>
    ${product('i8')}
    ${product('ui8')}
    %both = stablehlo.concatenate %i8.sums, %ui8.sums, dim = 0
      : (tensor<${sums}xi32>, tensor<${sums}xi32>) -> tensor<${2 * rows}x${columns}xi32>
    return %both : tensor<${2 * rows}x${columns}xi32>
  }`;
  const kernels: string[] = [];
  const module = await createSession().compile(source, { onExecutable: (_, text) => void kernels.push(text) });
  expect(kernels.filter((text) => text.includes('i8_quads'))).toHaveLength(2);

  const files = { '/model.weft': module, '/input.bin': new Uint8Array(input.buffer) };
  const report = await visit<Report>(context, { page: './runtime-page.ts', files, isolated: true });
  const expected = [Int8Array.from(input), Uint8Array.from(input)].flatMap((bytes) =>
    Array.from({ length: rows * columns }, (_, at) => {
      const row = bytes.subarray(Math.floor(at / columns) * depth).slice(0, depth);
      return [...row].reduce((sum, x, step) => sum + x * weights[step * columns + (at % columns)], 0);
    }),
  );
  expect(report.values).toEqual(expected);
});
