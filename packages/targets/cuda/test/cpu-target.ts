// The cuda target, with the host's compiler in place of NVIDIA's.
import { emitProgram, type CudaProgram } from '@weft/emit-cuda';
import { inParallel } from '@weft/host-tools';
import type { Operation, Target, TargetContext } from '@weft/ir-core';
import { encodeGpuCode, type CodeVariant, type TargetProgram } from '@weft/module-format';
import { scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';
import { capabilitiesOf, cudaSourceTarget, writeSources } from '../src/target.ts';
import { buildImage, type CpuOptions } from './host-builds.ts';

/** With this many bytes of weights, kernels take longer to run than to optimise. */
const BUSY_BYTES = 8 << 20;

export async function buildCode(
  { units, entries }: Pick<CudaProgram, 'units' | 'entries'>,
  options: CpuOptions = {},
): Promise<CodeVariant<Uint8Array<ArrayBuffer>>> {
  const namesIn = (unit: number) => entries.filter(({ image }) => image === unit).map(({ entryPoint }) => entryPoint);
  const images = await inParallel(
    [...units.keys()],
    (at) => units[at].length,
    (at) => buildImage(units[at], namesIn(at), options),
  );
  return { features: ['sm_80'], bytes: encodeGpuCode({ kernels: entries.map((entry) => [entry]), images }).slice() };
}

/** As the rocm target has it, but for the prelude. */
function writeForWaves(module: Operation, context: TargetContext, gpu: GpuCapabilities) {
  const { kernels, program } = scheduleProgram(module, gpu, context);
  const firsts = kernels.map(({ variants }) => variants[0]);
  return { ...emitProgram(firsts, { subgroupSize: 64, convertsHalves: true }), program };
}

export async function compileForCpu(
  module: Operation,
  context: TargetContext,
  gpu = capabilitiesOf(context.options),
  options: CpuOptions = {},
): Promise<TargetProgram> {
  const { program, ...sources } = (options.lanes === 64 ? writeForWaves : writeSources)(module, context, gpu);
  const isBusy = program.globals.reduce((bytes, { size }) => bytes + size, 0) >= BUSY_BYTES;
  return { name: cudaSourceTarget.name, code: [await buildCode(sources, { isBusy, ...options })], ...program };
}

/** Its modules name files in this checkout's cache, and run only on the stand-in. */
export function createCudaOnCpuTarget(options: CpuOptions = {}): Target {
  return { ...cudaSourceTarget, compile: (module, context) => compileForCpu(module, context, undefined, options) };
}

export const cudaOnCpuTarget = createCudaOnCpuTarget();
