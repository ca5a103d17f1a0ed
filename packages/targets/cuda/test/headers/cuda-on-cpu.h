// Lets g++ or clang++ build generated CUDA or HIP source for the CPU. The build defines LANES, the threads in a warp or a
// wave, and ESTIMATE_ERROR, in ulps. It includes no system header, which would take longer than most kernels do.
#include "machine.h"

static const Machine *machine;

#define __global__
#define __device__
#define __launch_bounds__(threads)

// One block runs at a time. All of a unit's shared memory lies in one section, so that it can be poisoned between them.
#define __shared__ static __attribute__((section("shared_memory")))
__shared__ __attribute__((used)) unsigned shared_memory_is_never_empty;
extern "C" __attribute__((visibility("hidden"))) char __start_shared_memory[], __stop_shared_memory[];

struct Index { unsigned x; };
#define threadIdx (Index{machine->thread})
#define blockIdx (Index{machine->block})
#define __syncthreads() machine->barrier(__LINE__)

// The sanitiser leaves the header's own code alone.
#define SUPPLIED static inline __attribute__((no_sanitize("undefined")))

SUPPLIED unsigned __shfl_xor_sync(unsigned members, unsigned word, int mask, int line = __builtin_LINE()) {
  if (members != ~0u || mask < 0 || mask >= LANES) machine->fail(719, "a shuffle has a wrong mask", line);
  const LaneWords words = {word};
  return machine->gather(words, line)[(machine->thread % LANES) ^ mask][0];
}

#define __uint_as_float(x) __builtin_bit_cast(float, (unsigned)(x))
#define __float_as_uint(x) __builtin_bit_cast(unsigned, (float)(x))
#define __longlong_as_double(x) __builtin_bit_cast(double, (long long)(x))
#define __double_as_longlong(x) __builtin_bit_cast(long long, (double)(x))
#define __popc __builtin_popcount
SUPPLIED int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }

#define fma __builtin_fma
#define fmaf __builtin_fmaf
#define sqrt __builtin_sqrt
#define sqrtf __builtin_sqrtf
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#define copysign __builtin_copysign
#define copysignf __builtin_copysignf
#define floor __builtin_floor
#define floorf __builtin_floorf
#define ceil __builtin_ceil
#define ceilf __builtin_ceilf
#define trunc __builtin_trunc
#define truncf __builtin_truncf
#define rint __builtin_rint
#define rintf __builtin_rintf

SUPPLIED float estimate(float x) {
  return __builtin_isnormal(x) ? __uint_as_float(__float_as_uint(x) + ESTIMATE_ERROR) : x;
}
#define exp2f(x) estimate(__builtin_exp2f(x))
#define rsqrtf(x) estimate(1 / __builtin_sqrt(x))

// CUDA documents that a huge divisor acts as an infinite one.
SUPPLIED float __fdividef(float x, float y) { return estimate(fabsf(y) > 0x1p126f ? x * copysignf(0, y) : x / y); }

#include "tensor-cores.h"

// The build turns on the sanitiser's checks for what CUDA leaves undefined too, and these take the place of its library.
struct Place { const char *file; int line; };
#define ON_UNDEFINED(check, status, fault) \
  extern "C" __attribute__((no_sanitize("undefined"))) void __ubsan_handle_##check##_abort(void *place, void *, void *) { \
    machine->fail(status, fault, ((Place *)place)->line); \
    __builtin_unreachable(); \
  }
#pragma GCC diagnostic ignored "-Wbuiltin-declaration-mismatch"
ON_UNDEFINED(type_mismatch_v1, 716, "an access is misaligned")
ON_UNDEFINED(shift_out_of_bounds, 719, "a shift is too far")
ON_UNDEFINED(divrem_overflow, 719, "a division is undefined")

template <class Type> constexpr char letter = '?';
template <> constexpr char letter<const unsigned *> = 'r';
template <> constexpr char letter<unsigned *> = 'w';
template <> constexpr char letter<unsigned> = 's';

template <auto kernel> struct Entry;
template <class... Parameter, void (*kernel)(Parameter...)> struct Entry<kernel> {
  static constexpr char parameters[] = {letter<Parameter>..., 0};
  Entry(Parameter... arguments) { kernel(arguments...); }
  // Within braces, arguments are evaluated in order.
  static void call(void **arguments) { Entry{*(Parameter *)*arguments++...}; }
};

// Follows the source, once for each kernel.
#define EXPORT_KERNEL(name) \
  extern "C" __attribute__((visibility("default"))) const Kernel kernel_##name = { \
    Entry<name>::call, Entry<name>::parameters, LANES, &machine, __start_shared_memory, __stop_shared_memory};
