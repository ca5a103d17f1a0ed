// An entry point for a GPU. It is the code of one thread, in scalars, and it indexes its pointers without advancing them.

import type { KernelFunction, Value } from '../ir.ts';
import { i32, KernelBuilder, pointerType } from '../kernel-builder.ts';
import type { ValueType } from '../types.ts';

/** Its parameters are `group`, `thread`, `subgroupSize`, the bindings, then the i32 scalars. */
export interface GpuKernel extends KernelFunction {
  /** In each workgroup. */
  readonly threads: number;
  readonly bindingCount: number;
  readonly scalarCount: number;
}

/** What a GPU kernel is given. */
export interface GpuParameters {
  /** The number of the workgroup. */
  readonly group: Value;
  /** The number of the thread in it. Each subgroup is a run of these. */
  readonly thread: Value;
  /** A power of two from 4 to 128. A kernel that uses it needs subgroups, and a multiple of 128 threads. */
  readonly subgroupSize: Value;
  readonly bindings: readonly Value[];
  readonly scalars: readonly Value[];
}

type Signature = Pick<GpuKernel, 'name' | 'threads' | 'bindingCount' | 'scalarCount'>;

/** Makes a GPU kernel whose body is what `build` emits. */
export function buildGpuKernel(
  signature: Signature,
  build: (b: KernelBuilder, parameters: GpuParameters) => void,
): GpuKernel {
  const { name, bindingCount, scalarCount } = signature;
  const b = new KernelBuilder();
  const types = [...Array<ValueType>(bindingCount).fill(pointerType), ...Array<ValueType>(scalarCount).fill(i32)];
  const built = b.function(name, [i32, i32, i32, ...types], (parameters) => {
    build(b, gpuParametersOf({ parameters, bindingCount }));
    return [];
  });
  return { ...signature, ...built };
}

/** A kernel's list of parameters, by name. */
export function gpuParametersOf(kernel: Pick<GpuKernel, 'parameters' | 'bindingCount'>): GpuParameters {
  const [group, thread, subgroupSize, ...rest] = kernel.parameters;
  const { bindingCount } = kernel;
  return { group, thread, subgroupSize, bindings: rest.slice(0, bindingCount), scalars: rest.slice(bindingCount) };
}
