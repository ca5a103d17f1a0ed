// On a target that has no f64: which f64 is computed in f32, and which is refused.
import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { expect, test } from 'vitest';
import { compile, createSession, load, tensorToNumbers } from './index.ts';

const WEBGPU = '--iree-hal-target-backends=webgpu';
const encoded = (text: string) => new TextEncoder().encode(text);

/** Each op takes `%x`, and the last gives `%y`. */
const onnx = (from: string, to: string, ...ops: string[]) => `
  func.func @main(%x: !torch.vtensor<${from}>) -> !torch.vtensor<${to}> attributes {torch.onnx_meta.opset_version = 17 : si64} {
    ${ops.join('\n')}
    return %y : !torch.vtensor<${to}>
  }`;

const WINDOW = onnx(
  '[],si64',
  '[?],f32',
  '%y = torch.operator "onnx.HannWindow"(%x) : (!torch.vtensor<[],si64>) -> !torch.vtensor<[?],f32>',
);

const THROUGH_DOUBLES = onnx(
  '[2],f32',
  '[2],f32',
  '%a = torch.operator "onnx.Cast"(%x) {torch.onnx.to = 11 : si64} : (!torch.vtensor<[2],f32>) -> !torch.vtensor',
  '%b = torch.operator "onnx.Exp"(%a) : (!torch.vtensor) -> !torch.vtensor',
  '%y = torch.operator "onnx.Cast"(%b) {torch.onnx.to = 1 : si64} : (!torch.vtensor) -> !torch.vtensor<[2],f32>',
);

async function build(source: Uint8Array, ...flags: string[]): Promise<{ module: Uint8Array; warnings: string[] }> {
  const warnings: string[] = [];
  const module = await createSession(flags).compile(source, { onDiagnostic: ({ message }) => warnings.push(message) });
  return { module, warnings };
}

test('f64 that only a lowering wants is computed in f32, with a warning, also from a dump', async (context) => {
  await skipWithoutGpu(context);
  const dump = await build(encoded(WINDOW), '--compile-to=input');
  for (const source of [encoded(WINDOW), dump.module]) {
    const { module, warnings } = await build(source, WEBGPU);
    expect(warnings).toEqual([expect.stringContaining('this is computed in f32')]);
    const model = await load(module);
    const [window] = await model.run(6).finally(() => model.dispose());
    expect(tensorToNumbers(window)).toEqual([0, 0.25, 0.75, 1, 0.75, 0.25].map((x) => expect.closeTo(x, 6)));
  }
});

test('a target that has f64 keeps it, beside one that has not', async () => {
  const { module, warnings } = await build(
    encoded(WINDOW),
    '--iree-hal-target-backends=wasm,webgpu',
    '--compile-to=flow',
  );
  const [wasm, webgpu] = new TextDecoder().decode(module).split('// -----');
  expect([wasm, webgpu].map((text) => /: f64/.test(text))).toEqual([true, false]);
  expect(warnings).toHaveLength(1);
});

test('f64 that the program asks for is refused, even where no type shows it, unless it is demoted', async (context) => {
  await expect(build(encoded(THROUGH_DOUBLES), WEBGPU)).rejects.toThrow(/webgpu has no f64[^]*demote-f64-to-f32/);
  await skipWithoutGpu(context);
  const model = await compile(THROUGH_DOUBLES, { flags: [WEBGPU, '--iree-input-demote-f64-to-f32'] });
  const [powers] = await model.run([0, 1]).finally(() => model.dispose());
  expect(tensorToNumbers(powers)).toEqual([1, expect.closeTo(Math.E, 6)]);
});

test('an explicit fma is not refused', async (context) => {
  await skipWithoutGpu(context);
  const source = `func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    %y = math.fma %x, %x, %x : tensor<2xf32>
    return %y : tensor<2xf32>
  }`;
  const model = await load((await build(encoded(source), WEBGPU)).module);
  const [sums] = await model.run([3, -0.5]).finally(() => model.dispose());
  expect(tensorToNumbers(sums)).toEqual([12, -0.25]);
});
