// The instructions that no C++ spells without CUDA's headers: products on tensor cores, and conversions of f16.
import { defineOption } from '@weft/ir-core';

export const usesTensorCores = defineOption({
  name: 'cuda-tensor-cores',
  kind: 'boolean',
  default: false,
  help: "Multiply f16 and bf16 matrices on tensor cores, from sm_80 on, and convert f16 by the GPU's own instructions. These have not run on hardware.",
});

/** The first architecture that has `mma.m16n8k16`, for both types. */
export const FIRST_WITH_TENSOR_CORES = 80;

const multiply = (type: string): string => `
static __device__ f32x4 multiply_${type}(u32x4 a, u32 b0, u32 b1, f32x4 c) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.${type}.${type}.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
    : "+f"(c.x), "+f"(c.y), "+f"(c.z), "+f"(c.w)
    : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1));
  return c;
}`;

/** A build for anything but a GPU must bring its own. */
export const TENSOR_CORE_PRELUDE = `#ifdef __CUDA_ARCH__
static __device__ f32 widen_f16(u16 bits) { f32 x; asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits)); return x; }
static __device__ u16 round_f16(f32 x) { u16 bits; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x)); return bits; }${multiply('f16')}${multiply('bf16')}
#endif`;
