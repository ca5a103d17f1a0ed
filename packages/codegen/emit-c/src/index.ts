// Writes kernels as C with vector types.

export { COMPILER_FLAGS, emitKernels, type Unit } from './emit-kernels.ts';
export { byteReadingOf, hasFusedMultiplyAdd } from './instructions.ts';
export { registerBits, type Machine } from './machine.ts';
