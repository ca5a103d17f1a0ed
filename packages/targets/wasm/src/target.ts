// Schedules each executable for a 128-bit vector machine, and links the kernels into code variants.
import { buildHostProgram } from '@weft/host-program';
import { defineOption, UnsupportedError, type Operation, type Target, type TargetContext } from '@weft/ir-core';
import { printFunction, type Kernel, type KernelBuilder, type Value } from '@weft/kernel-ir';
import type { CodeVariant, TargetProgram } from '@weft/module-format';
import { scheduleExecutable, type CpuCapabilities } from '@weft/schedule-cpu';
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

export const winograd = defineOption({
  name: 'winograd',
  kind: 'boolean',
  default: true,
  help: "Use Winograd's method for the convolutions that it speeds up. It about doubles their rounding error.",
});

/** Past this, a kernel's pointers no longer fit in registers, and fusing more saves little. */
const MAX_BINDINGS = 32;

const ADDRESSABLE_BYTES = 2 ** 32;

function compile(module: Operation, { options, strict, dumpSource }: TargetContext): TargetProgram {
  const kernels: Kernel[] = [];
  const cpu = { ...CPU, usesWinograd: options.get(winograd) };
  const host = buildHostProgram(module, (executable) => {
    const { kernel, template, ...launch } = scheduleExecutable(executable, cpu);
    dumpSource?.(`${kernel.name}.kernel`, `// ${template}\n${printFunction(kernel)}`);
    return { kernel: kernels.push(kernel) - 1, ...launch };
  });
  // A parameter may be needed only while the module loads, so the runtime judges those.
  const held = host.globals.reduce((sum, { size, parameter }) => sum + (parameter === undefined ? size : 0), 0);
  if (held >= ADDRESSABLE_BYTES) {
    const fault = `the weights take ${(held / 2 ** 30).toFixed(1)} GiB, and WebAssembly can address only 4`;
    throw new UnsupportedError(fault, undefined, ['use a quantised version of the model, or split it']);
  }
  return { name: NAME, code: variantsOf(kernels, strict), kernels: kernels.map(({ name }) => ({ name })), ...host };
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
  capabilities: { maxBindings: MAX_BINDINGS, panelWidth: CPU.panelWidth, fusesAttention: true },
  compile,
};
