import { createSession, load } from '@weft/api';
import { tensorFromValues } from '@weft/module-format';
import { compareTensors } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { softmax } from '../benchmark/jax-layers.ts';
import { Random } from '../benchmark/random.ts';
import { StablehloWriter } from '../benchmark/stablehlo-writer.ts';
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
