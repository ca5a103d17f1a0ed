// Whole programs through each GPU target's tools, and that the checks see the faults that they are for.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSession } from '@weft/api';
import { locate, makeWorkFolder, removeFolder } from '@weft/host-tools';
import { toolOrSkip } from '@weft/host-tools/testing';
import { UnsupportedError } from '@weft/ir-core';
import { decodeGpuCode, readModule } from '@weft/module-format';
import { afterAll, expect, test, type TestContext } from 'vitest';
import { checkModel, CHECKS, type Check } from './checks.ts';

const folder = makeWorkFolder();
afterAll(() => removeFolder(folder));

const MODEL = join(folder, 'model.mlir');
writeFileSync(
  MODEL,
  `func.func @main(%a: tensor<64x64xf32>, %b: tensor<64x64xf32>) -> (tensor<64x64xf32>, tensor<64x64xf32>) {
    %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
    %1 = stablehlo.tanh %a : tensor<64x64xf32>
    return %0, %1 : tensor<64x64xf32>, tensor<64x64xf32>
  }`,
);

function checkOf(label: string): Check {
  return CHECKS.filter((check) => check.label === label)[0];
}

/** Compiles the model, or skips if one of the check's tools is missing. */
function compile(context: TestContext, { target, flags, needs }: Check) {
  return toolOrSkip(context, async () => {
    for (const name of needs) if (locate(name).length === 0) throw new UnsupportedError(`the PATH has no ${name}`);
    const dumps = new Map<string, string>();
    const session = createSession([`--iree-hal-target-backends=${target}`, ...flags]);
    const module = await readModule(
      await session.compile(MODEL, { onExecutable: (name, text) => dumps.set(name, text) }),
    );
    const [{ features, bytes }] = module.targets[0].code;
    return { dumps, features, ...decodeGpuCode(await module.read(bytes), 2) };
  });
}

test.for([
  ['cuda sm_90', ['sm_90'], ['cu', 'kernel', 'ptx']],
  ['rocm gfx1100', ['gfx1100', 'wave32'], ['hip', 'kernel']],
  ['metal-spirv', ['msl2.3'], ['kernel', 'metal', 'spvasm']],
] as const)(
  '%s stores each kernel under its entry point, and dumps its sources',
  async ([label, needs, kinds], context) => {
    const { dumps, features, kernels, images } = await compile(context, checkOf(label));
    expect(features).toEqual(needs);
    expect(new Set([...dumps.keys()].map((name) => name.split('.').at(-1)))).toEqual(new Set(kinds));
    for (const [{ image, entryPoint }] of kernels) expect(Buffer.from(images[image]).includes(entryPoint)).toBe(true);
    expect(await checkModel(MODEL, checkOf(label), [])).toMatchObject({ kernels: 2, gemms: 1, spilling: 0 });
  },
);

test.for(['vulkan-spirv', 'cuda sm_80', 'rocm gfx942'])(
  '%s refuses an image that is cut off',
  async (label, context) => {
    const { images } = await compile(context, checkOf(label));
    await expect(checkOf(label).judge(images[0])).resolves.toEqual([]);
    await expect(checkOf(label).judge(images[0].subarray(0, 400))).rejects.toThrow();
  },
);

test('a GEMM that is short of registers fails the check', async (context) => {
  const check = checkOf('cuda sm_80');
  await compile(context, check);
  const cramped = (image: Uint8Array) =>
    Buffer.from(image)
      .toString()
      .replace(/^(\.visible \.entry[^)]*\))/gm, '$1 .maxnreg 24');
  const judge = (image: Uint8Array) => check.judge(Buffer.from(cramped(image)));
  await expect(checkModel(MODEL, { ...check, judge }, [])).rejects.toThrow(/^a GEMM spills: k\d_main_dispatch_\d$/);
});

test('a code object that asks for scratch memory is seen to', async (context) => {
  const check = checkOf('rocm gfx942');
  const { kernels, images } = await compile(context, check);
  const [object, key] = [Buffer.from(images[0]), '.private_segment_fixed_size'];
  object[object.lastIndexOf(key) + key.length] = 16;
  expect(await check.judge(object)).toEqual([kernels[1][0].entryPoint]);
});
