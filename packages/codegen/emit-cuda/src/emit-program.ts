// Writes kernels, with the routines that they call, as translation units that include no header.
import { UnsupportedError } from '@weft/ir-core';
import { gpuParametersOf, lowerGpuKernel, memoryUseOf } from '@weft/kernel-ir';
import type { GpuKernel, KernelFunction, Value } from '@weft/kernel-ir';
import type { GpuEntry } from '@weft/module-format';
import { operationsOf } from './expressions.ts';
import { FunctionWriter } from './function-writer.ts';
import { typeOf, TYPES } from './values.ts';

/** A GPU to write source for. */
export interface Machine {
  /** The threads in a warp, or a wave. */
  readonly subgroupSize: number;
  /** Whether kernels may call `widen_f16` and `round_f16`. If not, they convert with integer operations. */
  readonly convertsHalves: boolean;
  /** A workgroup of up to this many threads declares no `__launch_bounds__`. */
  readonly mostUnboundedThreads?: number;
  /** Goes after the types in each unit, to define what the compiler lacks. */
  readonly prelude?: string;
}

/** Source text, and where in it each kernel is. */
export interface CudaProgram {
  /** Each is built into one image. */
  readonly units: readonly string[];
  /** For each kernel. */
  readonly entries: readonly GpuEntry[];
  /** A kernel as a unit of its own, for people to read. */
  sourceOf(kernel: number): string;
}

/** Enough source that a compiler's start costs little beside it, and little enough that a model's units fill several cores. */
const UNIT_LENGTH = 200_000;

/** PTX suggests that tools take names of 1,024 characters, and a parameter's is longer than its kernel's. */
const NAME_LENGTH = 200;

/** The most that a launch may pass with any CUDA or HIP driver. */
const MOST_PARAMETER_BYTES = 4096;

interface Written {
  readonly source: string;
  /** By name, and each before those that call it. */
  readonly routines: readonly (readonly [string, string])[];
  readonly entry: Omit<GpuEntry, 'image'>;
}

/** Writes all of a target's kernels, shared out among translation units. */
export function emitProgram(kernels: readonly GpuKernel[], machine: Machine): CudaProgram {
  const written = kernels.map((kernel, at) => emitKernel(kernel, entryPointOf(kernel, at), machine));
  const unitOf = (members: readonly Written[]): string => {
    const routines = new Map(members.flatMap(({ routines }) => routines));
    const parts = [TYPES.join('\n'), machine.prelude, ...routines.values(), ...members.map(({ source }) => source)];
    return `${parts.filter(Boolean).join('\n\n')}\n`;
  };
  const groups: Written[][] = [];
  let length = Infinity;
  const entries = written.map((kernel) => {
    if (length >= UNIT_LENGTH) {
      groups.push([]);
      length = 0;
    }
    groups[groups.length - 1].push(kernel);
    length += kernel.source.length;
    return { ...kernel.entry, image: groups.length - 1 };
  });
  return { units: groups.map(unitOf), entries, sourceOf: (kernel) => unitOf([written[kernel]]) };
}

/** The number makes it unique. The end of the name, which has the dispatch's number, is for those who read a profile. */
function entryPointOf({ name }: GpuKernel, at: number): string {
  return `k${at}_${name.slice(-NAME_LENGTH).replace(/\W/g, '_')}`;
}

function emitKernel(source: GpuKernel, entryPoint: string, machine: Machine): Written {
  const { kernel, routines } = lowerGpuKernel(source, operationsOf(machine.convertsHalves));
  const [{ bindings, shared, sharedBytes }, { threads, scalarCount }] = [memoryUseOf(kernel), kernel];
  const parameterBytes = 8 * bindings.size + 4 * scalarCount;
  if (parameterBytes > MOST_PARAMETER_BYTES) {
    throw new UnsupportedError(
      `the kernel ${source.name} takes ${parameterBytes} bytes of addresses and sizes, but a launch can pass ${MOST_PARAMETER_BYTES}`,
    );
  }
  const { group, thread, subgroupSize, scalars } = gpuParametersOf(kernel);
  const writer = new FunctionWriter(kernel);
  writer.name(group, 'blockIdx.x').name(thread, 'threadIdx.x').name(subgroupSize, `${machine.subgroupSize}u`);
  const named = (value: Value, name: string): string => writer.name(value, name).text(value);
  const parameters = [
    // Nothing that a kernel writes is also one of its inputs, so those may go through the cache for constant data.
    ...[...bindings].map(
      ([pointer, { position, isWritten }]) =>
        `${isWritten ? 'u32*' : 'const u32* __restrict__'} ${named(pointer, `binding${position}`)}`,
    ),
    ...scalars.map((scalar, at) => `u32 ${named(scalar, `scalar${at}`)}`),
  ];
  // Given the array itself, clang 22 infers that a vector in it is aligned only as a word is, and splits the access.
  const arrays = [...shared].flatMap(([pointer, { words }], at) => [
    `  __shared__ __attribute__((aligned(16))) u32 words${at}[${words}];`,
    `  u32* ${named(pointer, `shared${at}`)} = words${at};`,
  ]);
  const bounds = threads > (machine.mostUnboundedThreads ?? 0) ? `__launch_bounds__(${threads}) ` : '';
  const head = `extern "C" __global__ void ${bounds}${entryPoint}(${parameters.join(', ')}) {`;
  return {
    source: [head, ...arrays, ...writer.body(), '}'].join('\n'),
    routines: routines.map((routine) => [routine.name, emitRoutine(routine)]),
    entry: { features: [], entryPoint, threads, sharedBytes, bindings: [...bindings.values()], scalarCount },
  };
}

function emitRoutine(routine: KernelFunction): string {
  const { name, parameters, body } = routine;
  const writer = new FunctionWriter(routine);
  const list = parameters.map((parameter) => `${typeOf(parameter)} ${writer.text(parameter)}`).join(', ');
  const [lines, results] = [writer.body(), body.yields.map((value) => writer.text(value)).join(', ')];
  const define = (type: string, result: string): string =>
    [`static __device__ ${type} ${name}_(${list}) {`, ...lines, `  return ${result};`, '}'].join('\n');
  if (body.yields.length === 1) return define(typeOf(body.yields[0]), results);
  const fields = body.yields.map((value, at) => `${typeOf(value)} r${at};`).join(' ');
  return `struct ${name}_results { ${fields} };\n${define(`${name}_results`, `{${results}}`)}`;
}
