// Schedules each executable for Apple's GPUs, writes its kernels as SPIR-V, and has them translated to Metal.
import { emitKernel, type Profile, type SpirvKernel } from '@weft/emit-spirv';
import { inParallel, refuseAs } from '@weft/host-tools';
import { UnsupportedError, type Operation, type Target, type TargetContext } from '@weft/ir-core';
import type { GpuKernel } from '@weft/kernel-ir';
import { encodeGpuCode, type TargetProgram } from '@weft/module-format';
import { COMMON_GPU, flowCapabilitiesOf, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';
import { ENTRY_POINT, findTranslator, INSTALL, MSL_VERSION, translate } from './spirv-cross.ts';

const NAME = 'metal-spirv';

/** Of a kernel's arguments. The launch's words take one. */
const MOST_BUFFERS = 31;

/** Fusion leaves room for the workspaces that a schedule adds. */
export const GPU: GpuCapabilities = { ...COMMON_GPU, name: NAME, maxBindings: 24, hasF64: false };

/** Metal's conversions keep f16's subnormals unasked. */
const PROFILE: Profile = {
  features: ['subgroups', 'int64', 'float16', 'storage8', 'storage16'],
  pushesWords: false,
  asksForSubnormals: false,
};

export function writeSpirv(kernel: GpuKernel): SpirvKernel {
  const spirv = emitKernel(kernel, PROFILE);
  const count = spirv.entry.bindings.length;
  if (count < MOST_BUFFERS) return spirv;
  throw new UnsupportedError(
    `${kernel.name} takes ${count} tensors, but a Metal kernel has room for ${MOST_BUFFERS - 1}`,
  );
}

async function compile(module: Operation, context: TargetContext): Promise<TargetProgram> {
  const spirvCross = findTranslator(context.options);
  const { kernels, program } = scheduleProgram(module, GPU, context);
  const written = kernels.map(({ variants: [best] }) => ({ name: best.name, spirv: writeSpirv(best) }));
  const sources = await inParallel(
    written,
    ({ spirv }) => spirv.bytes.length,
    ({ name, spirv }) =>
      translate(spirvCross, spirv).catch(refuseAs(`${spirvCross} failed to translate ${name}`, INSTALL)),
  );
  written.forEach(({ name, spirv }, at) => {
    context.dumpSource?.(`${name}.spvasm`, spirv.print());
    context.dumpSource?.(`${name}.metal`, sources[at]);
  });
  const bytes = encodeGpuCode({
    kernels: written.map(({ spirv: { entry } }, image) => {
      // The version of the language has the other features, but this one is the device's, and changes the launch.
      const features = entry.features.filter((feature) => feature === 'subgroups');
      return [{ ...entry, features, entryPoint: ENTRY_POINT, image }];
    }),
    images: sources.map((source) => new TextEncoder().encode(source)),
  });
  return { name: NAME, code: [{ features: [`msl${MSL_VERSION.major}.${MSL_VERSION.minor}`], bytes }], ...program };
}

export const metalTarget: Target = {
  name: NAME,
  device: 'metal',
  capabilities: () => flowCapabilitiesOf(GPU),
  compile,
};
