// The kernel IR: what schedules build and emitters read.

export type { Operand } from './expression-builder.ts';
export { blocksOf, countUses, operandsOf, statementsIn } from './ir.ts';
export type {
  Barrier,
  Block,
  Call,
  Exit,
  Expression,
  For,
  If,
  Kernel,
  KernelFunction,
  Literal,
  Routine,
  Statement,
  Store,
  Value,
  While,
} from './ir.ts';
export { buildKernel, buildRoutine, i32, pointerType } from './kernel-builder.ts';
export type { KernelBuilder, KernelParameters } from './kernel-builder.ts';
export { quickErfPlusOne } from './maths/gates.ts';
export { arithmetic, isArithmetic, isLanewise } from './operations.ts';
export type { ArithmeticOp, Op } from './operations.ts';
export { compare } from './predicates.ts';
export { printFunction } from './printer.ts';
export { isUniform, splitOffset } from './simplify.ts';
export { bitsType, bitWidth, byteWidth, computeType, narrowFloatTypes } from './types.ts';
export { isFloat, isInteger, isNarrowFloat, isStorageType, isSubByteInteger } from './types.ts';
export type { FloatType, IntegerType, LaneType, NarrowFloatType, NumberType, StorageType, ValueType } from './types.ts';
export { isRightOnWords } from './lowering/words.ts';
export { legalise } from './lowering/legalise.ts';
export type { KernelCapabilities } from './lowering/legalise.ts';
export { buildGpuKernel, gpuParametersOf, type GpuKernel, type GpuParameters } from './gpu/gpu-kernel.ts';
export { lowerGpuKernel, supportsForms, type GpuOperations } from './gpu/lower-gpu-kernel.ts';
export { memoryUseOf, type MemoryUse } from './gpu/memory-use.ts';
export { SourceWriter } from './gpu/source-writer.ts';
