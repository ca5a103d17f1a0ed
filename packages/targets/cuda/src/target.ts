// Schedules each executable for NVIDIA's GPUs, and has its kernels compiled from CUDA C++ to PTX.
import { emitProgram } from '@weft/emit-cuda';
import type { Operation, Options, Target, TargetContext } from '@weft/ir-core';
import { encodeGpuCode, type TargetProgram } from '@weft/module-format';
import { flowCapabilitiesOf, LARGE_GPU, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';
import { TENSOR_CORE_PRELUDE, usesTensorCores } from './tensor-cores.ts';
import { buildPtx, findCompiler } from './toolchain/build-ptx.ts';
import { architectureOf } from './toolchain/flags.ts';

const NAME = 'cuda';
const WARP = 32;

/**
 * This many threads fit a block's 65,536 registers, however many each takes. Told the block's size, ptxas uses about as many
 * registers, but sometimes spills a few to fit one more block.
 */
const MOST_UNBOUNDED_THREADS = 256;

export function capabilitiesOf(options: Options): GpuCapabilities {
  return { ...LARGE_GPU, name: NAME, maxBindings: 32, hasF64: true, hasTensorCores: options.get(usesTensorCores) };
}

/** The translation units, how to launch each kernel, and the rest of the program. */
export function writeSources(module: Operation, context: TargetContext, gpu = capabilitiesOf(context.options)) {
  const { kernels, program } = scheduleProgram(module, gpu, context);
  const machine = {
    subgroupSize: WARP,
    mostUnboundedThreads: MOST_UNBOUNDED_THREADS,
    convertsHalves: Boolean(gpu.hasTensorCores),
  };
  const { units, entries, sourceOf } = emitProgram(
    kernels.map(({ variants }) => variants[0]),
    gpu.hasTensorCores ? { ...machine, prelude: TENSOR_CORE_PRELUDE } : machine,
  );
  program.kernels.forEach(({ name }, at) => context.dumpSource?.(`${name}.cu`, sourceOf(at)));
  return { units, entries, program };
}

async function compile(module: Operation, context: TargetContext): Promise<TargetProgram> {
  const { options, dumpSource } = context;
  const compiler = await findCompiler(options);
  const { units, entries, program } = writeSources(module, context);
  const images = await buildPtx(units, compiler);
  images.forEach((image, at) => dumpSource?.(`kernels_${at}.ptx`, new TextDecoder().decode(image)));
  const bytes = encodeGpuCode({ kernels: entries.map((entry) => [entry]), images });
  return { name: NAME, code: [{ features: [`sm_${architectureOf(options)}`], bytes }], ...program };
}

/** Stands in for `cuda` where there is no compiler, as in a browser. It dumps the same source, and gives no code to run. */
export const cudaSourceTarget: Target = {
  name: NAME,
  device: 'cuda',
  capabilities: (options) => flowCapabilitiesOf(capabilitiesOf(options)),
  compile: (module, context) => ({ name: NAME, code: [], ...writeSources(module, context).program }),
};

export const cudaTarget: Target = { ...cudaSourceTarget, compile };
