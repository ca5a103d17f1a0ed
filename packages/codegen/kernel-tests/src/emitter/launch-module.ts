// Wraps one GPU kernel in a module, so that a test of an emitter runs it as users would.

import { writeModule, type CodeVariant, type HostProgram, type TensorSpec } from '@weft/module-format';
import type { GpuLaunch } from './map-threads.ts';

/** Its function takes the launch's input as a vector of bytes, and gives the output likewise. */
export function moduleOfLaunch(target: string, code: CodeVariant, launch: Omit<GpuLaunch, 'kernel'>): Uint8Array {
  const { groups, input, outputBytes } = launch;
  const [zero, items, size] = [0, 1, 2];
  const program: HostProgram = {
    body: [
      ...[0, groups, outputBytes].map((value, result) => ({ op: 'const' as const, result, value: String(value) })),
      { op: 'alloc', result: 1, size },
      { op: 'dispatch', kernel: 0, bindings: [0, 1], scalars: [], items, itemCost: zero, scratch: zero },
    ],
    yields: { numbers: [], buffers: [1] },
  };
  const bytes = (length: number): TensorSpec[] => [{ type: 'ui8', shape: [length] }];
  const main = { name: 'main', signature: { inputs: bytes(input.length), outputs: bytes(outputBytes) }, program };
  return writeModule([{ name: target, code: [code], kernels: [{ name: 'kernel' }], globals: [], functions: [main] }]);
}
