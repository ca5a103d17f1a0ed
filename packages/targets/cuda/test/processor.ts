// Runs one kernel on the CPU, through the driver.
import { emitProgram, type CudaProgram } from '@weft/emit-cuda';
import { moduleOfLaunch, type GpuLaunch, type GpuProcessor } from '@weft/kernel-tests';
import { tensorBytes } from '@weft/module-format';
import { load } from '@weft/runtime';
import { buildCode } from './cpu-target.ts';
import type { CpuOptions } from './host-builds.ts';
import { cudaOnCpuDriver } from './stand-in.ts';

/** The program's only kernel reads its first binding, and writes its second. */
export async function runSource(
  program: Pick<CudaProgram, 'units' | 'entries'>,
  launch: Omit<GpuLaunch, 'kernel'>,
  options: CpuOptions = {},
): Promise<Uint8Array> {
  const module = moduleOfLaunch('cuda', await buildCode(program, options), launch);
  const model = await load(module, { drivers: [cudaOnCpuDriver], poison: true });
  const [output] = await model.run(launch.input).finally(() => model.dispose());
  return tensorBytes(output);
}

export function createProcessor(options: CpuOptions & { readonly convertsHalves?: boolean } = {}): GpuProcessor {
  const { lanes: subgroupSize = 32, convertsHalves = false } = options;
  return (launch) => runSource(emitProgram([launch.kernel], { subgroupSize, convertsHalves }), launch, options);
}
