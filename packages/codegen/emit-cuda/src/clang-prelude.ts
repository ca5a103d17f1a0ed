// What CUDA's and HIP's headers would declare, from builtins that clang has for every GPU.

const EXACT = ['sqrt', 'fabs', 'floor', 'ceil', 'trunc', 'rint', 'copysign', 'fma'];

/** All of the names that units use but for the threads' and the estimates. It defines `WEFT_INLINE` for those. */
export const CLANG_PRELUDE = [
  '#define __global__ __attribute__((global))',
  '#define __device__ __attribute__((device))',
  '#define __shared__ __attribute__((shared))',
  '#define WEFT_INLINE static __device__ inline __attribute__((always_inline))',
  'WEFT_INLINE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }',
  'WEFT_INLINE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }',
  'WEFT_INLINE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }',
  'WEFT_INLINE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }',
  'WEFT_INLINE int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }',
  '#define __popc __builtin_popcount',
  ...EXACT.flatMap((name) => [`#define ${name} __builtin_${name}`, `#define ${name}f __builtin_${name}f`]),
].join('\n');

/** Units reach one buffer through several types, and fuse a product with a sum only where they say so. */
export const CLANG_FLAGS = ['-O3', '-std=c++17', '-ffp-contract=off', '-fno-strict-aliasing', '-fno-math-errno', '-w'];
