// The names that kernels use, for a clang that has none of ROCm's headers or libraries.
import { CLANG_PRELUDE } from '@weft/emit-cuda';
import type { Chip } from './flags.ts';

export function preludeFor({ waveSize }: Chip): string {
  return `#if __clang_major__ < 18
#error rocm needs clang 18 or newer, whose square roots are correctly rounded
#endif
${CLANG_PRELUDE}
#define __launch_bounds__(threads) __attribute__((amdgpu_flat_work_group_size(threads, threads)))
struct Position { unsigned x; };
#define threadIdx (Position{__builtin_amdgcn_workitem_id_x()})
#define blockIdx (Position{__builtin_amdgcn_workgroup_id_x()})
#define exp2f __builtin_amdgcn_exp2f
#define rsqrtf __builtin_amdgcn_rsqf
WEFT_INLINE float __fdividef(float x, float y) { return x * __builtin_amdgcn_rcpf(y); }
WEFT_INLINE float widen_f16(unsigned short x) { return __builtin_bit_cast(_Float16, x); }

// Where clang can see how x was made, it rounds a product by adding +0 to it, which loses -0, and clang 19 only estimates a quotient.
WEFT_INLINE unsigned short round_f16(float x) {
  asm("" : "+v"(x));
  return __builtin_bit_cast(unsigned short, (_Float16)x);
}

// The instruction only makes threads wait. The fences make them see each other's writes.
WEFT_INLINE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// Threads fill waves in order, and the instruction takes four times the lane to read.
WEFT_INLINE unsigned __shfl_xor_sync(unsigned, unsigned x, int mask) {
  return __builtin_amdgcn_ds_bpermute((threadIdx.x ^ mask) % ${waveSize}u * 4u, x);
}`;
}
