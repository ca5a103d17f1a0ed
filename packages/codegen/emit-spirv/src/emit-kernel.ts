// Writes a kernel, and the routines that it calls, as a module with one entry point.
import { countUses, gpuParametersOf, lowerGpuKernel, memoryUseOf, operandsOf, statementsIn } from '@weft/kernel-ir';
import type { GpuKernel, KernelFunction } from '@weft/kernel-ir';
import { MOST_PUSHED_WORDS, type GpuEntry } from '@weft/module-format';
import { Code } from './code.ts';
import { operationsOf } from './expressions.ts';
import { FunctionWriter, resultTypeOf, routineId } from './function-writer.ts';
import { BuiltIn, Capability, Decoration, GLCompute, Mode, Storage } from './grammar.ts';
import { LAUNCH, Memories } from './memories.ts';
import { Module, type Id } from './module.ts';
import { FEATURES, type Feature, type Profile } from './profile.ts';

const ENTRY_POINT = 'main';

/** A SPIR-V module, and what a driver must know to launch it. */
export interface SpirvKernel {
  readonly bytes: Uint8Array;
  readonly entry: Omit<GpuEntry, 'image'>;
  /** Its assembly text. */
  print(): string;
}

/** Lowers a kernel to what the profile allows, and encodes it. */
export function emitKernel(source: GpuKernel, profile: Profile): SpirvKernel {
  const features = featuresFor(source, profile);
  const { kernel, routines } = lowerGpuKernel(source, operationsOf(features));
  const [module, use, { threads, scalarCount }] = [new Module(), memoryUseOf(kernel), kernel];
  const words = LAUNCH.scalars + scalarCount;
  const launch = { words, isPushed: profile.pushesWords && words <= MOST_PUSHED_WORDS };
  const memories = new Memories(module, use, features, launch);
  for (const routine of routines) writeRoutine(module, memories, routine);
  const main = writeMain(module, memories, kernel);
  memories.finish();

  module.add('modes', 'ExecutionMode', main, Mode.LocalSize, threads, 1, 1);
  if (module.features.has('float64')) module.controlFloats(main, 'SignedZeroInfNanPreserve', 64);
  if (module.features.has('float16')) {
    module.controlFloats(main, 'SignedZeroInfNanPreserve', 16);
    module.controlFloats(main, 'RoundingModeRTE', 16);
    if (profile.asksForSubnormals) module.controlFloats(main, 'DenormPreserve', 16);
  }
  // A kernel that only moves f64 has i64 alone, and no build without it.
  if (features.has('float64') && module.features.delete('int64')) module.features.add('float64');
  return {
    bytes: module.encode(),
    entry: {
      features: FEATURES.filter((feature) => module.features.has(feature)),
      entryPoint: ENTRY_POINT,
      threads,
      sharedBytes: use.sharedBytes,
      bindings: [...use.bindings.values()],
      scalarCount,
    },
    print: () => module.print(),
  };
}

/** The maths of f64 takes its bits apart as an i64. Some devices can't control f16 apart from f64, so those aren't mixed. */
function featuresFor(kernel: GpuKernel, { features }: Profile): Set<Feature> {
  const uses = countUses(kernel);
  const hasF64 = [...statementsIn(kernel.body)].some((statement) =>
    operandsOf(statement).some(({ id, type }) => type === 'f64' && uses[id] > 0),
  );
  const others = features.filter((feature) => feature !== (hasF64 ? 'float16' : 'float64'));
  return new Set(hasF64 ? [...others, 'int64', 'float64'] : others);
}

function writeRoutine(module: Module, memories: Memories, routine: KernelFunction): void {
  const [code, id, type] = [
    new Code(module),
    routineId(module, routine.name),
    resultTypeOf(module, routine.body.yields),
  ];
  const writer = new FunctionWriter(routine, code, memories);
  const parameters = routine.parameters.map((parameter) => {
    const own = module.newId();
    writer.supply(parameter, () => own);
    return [module.typeOf(parameter), own] as const;
  });
  const results = writer.write();
  code.do('ReturnValue', results.length === 1 ? results[0] : code.value('CompositeConstruct', type, ...results));
  code.finish(id, type, parameters);
  module.add('names', 'Name', id, routine.name);
}

function writeMain(module: Module, memories: Memories, kernel: GpuKernel): Id {
  const [code, main, inputs] = [new Code(module), module.newId(), [] as Id[]];
  const builtIn = (name: keyof typeof BuiltIn, type = module.word): Id =>
    code.hoisted(name, () => {
      const variable = module.define('globals', 'Variable', module.pointer(Storage.Input, type), Storage.Input);
      module.decorate(variable, Decoration.BuiltIn, BuiltIn[name]);
      inputs.push(variable);
      return code.value('Load', type, variable);
    });
  const along = (name: keyof typeof BuiltIn, axis: number): Id =>
    code.value('CompositeExtract', module.word, builtIn(name, module.vector(module.word, 3)), axis);

  const [writer, { group, thread, subgroupSize, scalars }] = [
    new FunctionWriter(kernel, code, memories),
    gpuParametersOf(kernel),
  ];
  writer.supply(subgroupSize, () => {
    module.need('subgroups', Capability.GroupNonUniform);
    return builtIn('SubgroupSize');
  });
  // Nothing else promises that a subgroup's threads have neighbouring numbers.
  writer.supply(thread, () =>
    module.features.has('subgroups')
      ? code.word(
          'IAdd',
          code.word('IMul', builtIn('SubgroupId'), builtIn('SubgroupSize')),
          builtIn('SubgroupLocalInvocationId'),
        )
      : builtIn('LocalInvocationIndex'),
  );
  scalars.forEach((scalar, at) => writer.supply(scalar, () => memories.launchWord(code, LAUNCH.scalars + at)));
  const number = code.word(
    'IAdd',
    along('WorkgroupId', 0),
    code.word('IMul', along('WorkgroupId', 1), along('NumWorkgroups', 0)),
  );
  writer.supply(group, () => number);
  const truth = module.typeOf({ type: 'i1', lanes: 1 });
  code.select(code.value('ULessThanEqual', truth, memories.launchWord(code, LAUNCH.groups), number), () =>
    code.do('Return'),
  );
  writer.write();
  code.do('Return');
  code.finish(main, module.intern('TypeVoid', undefined), []);
  module.add('entryPoints', 'EntryPoint', GLCompute, main, ENTRY_POINT, ...inputs);
  return main;
}
