// Schedules each executable for a 128-bit vector machine, and links the kernels into code variants.
import type { Operation, Target, TargetContext } from '@weft/ir-core';
import type { Kernel, KernelBuilder, Value } from '@weft/kernel-ir';
import type { CodeVariant, TargetProgram } from '@weft/module-format';
import { flowCapabilitiesOf, scheduleProgram, type CpuCapabilities } from '@weft/schedule-cpu';
import { emitKernels } from './emitter/emit-kernels.ts';
import { ModuleBuilder } from './encoder/module-builder.ts';
import { addThreadPool } from './thread-pool.ts';

const NAME = 'wasm';

/**
 * The sign of a new NaN is one of the few things that Wasm leaves to the processor. x64, which has 16 vector registers,
 * sets it. ARM and RISC-V, which have 32, do not.
 */
function hasSpareRegisters(b: KernelBuilder, unknown: Value): Value {
  const infinite = b.mul(b.convert(unknown, 'f32'), Infinity);
  return b.ge(b.bitcast(b.sub(infinite, infinite), 'i32'), 0);
}

/** Tuned for V8 on x64, which has the fewest registers of the engines that run a module. */
export const CPU: CpuCapabilities = {
  lanes: 4,
  registers: 15,
  interleave: 4,
  panelWidth: 8,
  usesWinograd: true,
  // The costs were measured on Zen 5.
  winograd: {
    mostChannels: 128,
    mostPanels: 1,
    blockBytes: 1 << 20,
    rowMultiple: 4,
    costs: { pixel: 5, filter: 2.5, sum: 6 },
  },
  // On Zen 4 under Node 20, larger tiles spill.
  // 128-bit arithmetic is slow enough for panels to come from the second cache: a depth of 1024 gains 3% over 512.
  tiling: {
    tileRows: 4,
    hasSpareRegisters,
    // A fused multiply-add is slower to give its result than an add, so it needs more sums in flight: 16% on Zen 5.
    growsIfFused: true,
    blockDepth: 1024,
    blockRows: 128,
    packedBytes: 256 << 10,
    blockColumns: 512,
  },
};

function compile(module: Operation, context: TargetContext): TargetProgram {
  const { kernels, program } = scheduleProgram(module, CPU, context);
  return { name: NAME, code: variantsOf(kernels, context.strict), ...program };
}

/** Best first. Kernels that have no use for relaxed SIMD need only the one variant. */
function variantsOf(kernels: readonly Kernel[], strict: boolean): CodeVariant[] {
  const module = new ModuleBuilder();
  emitKernels(module, kernels);
  addThreadPool(module);
  const portable = { features: ['simd'], bytes: module.encode().bytes };
  if (strict || !module.isRelaxable) return [portable];
  return [{ features: ['simd', 'relaxed-simd'], bytes: module.encode({ relaxedSimd: true }).bytes }, portable];
}

export const wasmTarget: Target = {
  name: NAME,
  isDefault: true,
  evaluatesConstants: true,
  capabilities: () => flowCapabilitiesOf(CPU),
  compile,
};
