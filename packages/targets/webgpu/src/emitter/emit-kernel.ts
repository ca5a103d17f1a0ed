// Writes a kernel, and the routines that it calls, as WGSL.
import { countUses, gpuParametersOf, lowerGpuKernel, type GpuKernel, type KernelFunction } from '@weft/kernel-ir';
import type { BindingFacts } from '@weft/schedule-gpu';
import type { KernelVariant } from '@weft/wgsl-format';
import { WGSL } from './expressions.ts';
import { FunctionWriter } from './function-writer.ts';
import { Memories } from './memories.ts';
import { typeOf } from './values.ts';

export function emitKernel(source: GpuKernel, facts: readonly (BindingFacts | undefined)[]): KernelVariant {
  const { kernel, routines } = lowerGpuKernel(source, WGSL);
  const [memories, uses] = [new Memories(kernel), countUses(kernel)];
  const { group, thread, subgroupSize, scalars } = gpuParametersOf(kernel);
  const hasSubgroups = uses[subgroupSize.id] > 0;
  const writer = new FunctionWriter(kernel, memories);
  writer.name(group, 'group').name(thread, 'thread').name(subgroupSize, 'i32(subgroup_size)');
  scalars.forEach((scalar, at) => writer.name(scalar, `launch.scalar${at}`));

  // Nothing else promises that a subgroup's threads have neighbouring numbers.
  const own = hasSubgroups ? ['subgroup_id', 'subgroup_size', 'subgroup_invocation_id'] : ['local_invocation_index'];
  const builtins = [
    ...['workgroup_id', 'num_workgroups'].map((name) => [name, 'vec3u']),
    ...own.map((name) => [name, 'u32']),
  ];
  const main = [
    `@compute @workgroup_size(${kernel.threads})`,
    `fn main(${builtins.map(([name, type]) => `@builtin(${name}) ${name}: ${type}`).join(', ')}) {`,
    '  let group = i32(workgroup_id.x + workgroup_id.y * num_workgroups.x);',
    `  let thread = i32(${hasSubgroups ? 'subgroup_id * subgroup_size + subgroup_invocation_id' : own[0]});`,
    '  if group >= launch.groups { return; }',
    ...writer.body(),
    '}',
  ];
  const functions = routines.flatMap(emitRoutine);
  return {
    features: hasSubgroups ? ['subgroups', 'subgroup_id'] : [],
    source: [...memories.declarations(), ...functions, ...main, ''].join('\n'),
    bindings: memories.bindings().map(({ position, accessors }) => {
      const { size, storage } = facts[position] ?? {};
      return { position, accessors, size, holdsHalves: storage === 'f16' || undefined };
    }),
    scalarCount: kernel.scalarCount,
  };
}

/** Several results come back in a structure. */
function emitRoutine(routine: KernelFunction): string[] {
  const { name, parameters, body } = routine;
  const writer = new FunctionWriter(routine);
  const isSingle = body.yields.length === 1;
  const type = isSingle ? typeOf(body.yields[0]) : `${name}_results`;
  const list = parameters.map((parameter) => `${writer.text(parameter)}: ${typeOf(parameter)}`).join(', ');
  const lines = writer.body();
  const results = body.yields.map((value) => writer.text(value)).join(', ');
  return [
    ...(isSingle
      ? []
      : [`struct ${type} { ${body.yields.map((value, at) => `r${at}: ${typeOf(value)}`).join(', ')} }`]),
    `fn ${name}_(${list}) -> ${type} {`,
    ...lines,
    `  return ${isSingle ? results : `${type}(${results})`};`,
    '}',
  ];
}
