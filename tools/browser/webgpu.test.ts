import { gzipSync } from 'node:zlib';
import { createSession, load } from '@weft/api';
import { tensorFromValues } from '@weft/module-format';
import { compareTensors } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { softmax } from '../benchmark/jax-layers.ts';
import { Random } from '../benchmark/random.ts';
import { StablehloWriter } from '../benchmark/stablehlo-writer.ts';
import { bundle, visit } from './site.ts';

interface Report {
  readonly adapter?: { readonly description: string; readonly isSoftware: boolean };
  readonly unprompted: string;
  readonly device: string;
  readonly notes: string[];
  readonly shape: number[];
  readonly values: number[];
}

test('the runtime and the webgpu driver bundle with nothing of the compiler, in under 36 kB gzipped', async () => {
  const { packages, script } = await bundle('./webgpu-page.ts');
  expect(packages).toEqual(['module-format', 'runtime', 'webgpu', 'wgsl-format']);
  expect(gzipSync(script).length).toBeLessThan(36_000);
});

test.for([
  { webgpu: true, device: 'webgpu' },
  { webgpu: false, device: 'wasm' },
])('a page with WebGPU $webgpu runs a module on $device', async ({ webgpu, device }, context) => {
  const random = new Random(1);
  const writer = new StablehloWriter();
  const product = writer.matmul(writer.parameter([61, 37]), writer.constant([37, 23], random.floats(37 * 23, 1)));
  const source = writer.finish(softmax(writer, product));
  const module = await createSession(['--iree-hal-target-backends=webgpu,wasm,vmvx']).compile(source);
  const input = random.floats(61 * 37, 1);

  const files = { '/model.weft': module, '/input.bin': new Uint8Array(input.buffer) };
  const report = await visit<Report>(context, { page: './webgpu-page.ts', files, isolated: false, webgpu });

  const [expected] = await (await load(module, { device: 'vmvx' })).run(input);
  expect(compareTensors(tensorFromValues('f32', report.shape, report.values), expected)).toBeUndefined();
  expect(report.device).toBe(device);
  expect(report.notes.some((note) => note.startsWith('passed over webgpu: WebGPU'))).toBe(!webgpu);
  const { adapter } = report;
  if (adapter?.description.includes('swiftshader')) expect(adapter.isSoftware).toBe(true);
  expect(report.unprompted).toBe(adapter && !adapter.isSoftware ? 'webgpu' : 'wasm');
});
