// Runs one kernel on the CPU, through the driver.
import { emitProgram, type CudaProgram } from '@weft/emit-cuda';
import type { GpuLaunch, GpuProcessor } from '@weft/kernel-tests';
import { align } from '@weft/module-format';
import { buildCode } from './cpu-target.ts';
import type { CpuOptions } from './host-builds.ts';
import { cudaOnCpuDriver } from './stand-in.ts';

/** The program's only kernel reads its first binding, and writes its second. */
export async function runSource(
  program: Pick<CudaProgram, 'units' | 'entries'>,
  { groups, input, outputBytes }: Omit<GpuLaunch, 'kernel'>,
  options: CpuOptions = {},
): Promise<Uint8Array> {
  const [code, workload] = [[await buildCode(program, options)], { bytes: 0, work: 0, parallel: false }];
  const device = await cudaOnCpuDriver.createDevice({ code, kernels: [{ name: 'kernel' }], workload }, {});
  try {
    const output = align(input.length + 1);
    device.reserve(output + outputBytes);
    device.write(0, input);
    device.write(output, new Uint8Array(outputBytes).fill(0xa5));
    // One dispatch, as docs/runtime.md lays it out.
    device.replay(Uint32Array.of(0, 10, 0, groups, groups, 0, 0, 2, 0, output), { work: 0, kernels: new Set([0]) });
    return (await device.read([{ address: output, size: outputBytes }]))[0];
  } finally {
    await device.dispose();
  }
}

export function createProcessor(options: CpuOptions & { readonly convertsHalves?: boolean } = {}): GpuProcessor {
  const { lanes: subgroupSize = 32, convertsHalves = false } = options;
  return (launch) => runSource(emitProgram([launch.kernel], { subgroupSize, convertsHalves }), launch, options);
}
