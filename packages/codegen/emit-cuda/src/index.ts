// Writes GPU kernels as CUDA C++, which is also HIP.

export { emitProgram, type CudaProgram, type Machine } from './emit-program.ts';
export { CLANG_FLAGS, CLANG_PRELUDE } from './clang-prelude.ts';
