// What the emitter needs to know about a processor.

/** A processor to write C for. */
export interface Machine {
  readonly architecture: 'x86_64' | 'aarch64';
  /** By LLVM's names, such as `avx2` and `dotprod`. The C must be compiled with all of them. */
  readonly features: ReadonlySet<string>;
}

const AVX_512 = ['avx512f', 'avx512vl', 'avx512bw', 'avx512dq'];

/** The width of the vectors that kernels use. AVX alone has no wide integers, so it counts as SSE. */
export function registerBits({ features }: Machine): 128 | 256 | 512 {
  return AVX_512.every((feature) => features.has(feature)) ? 512 : features.has('avx2') ? 256 : 128;
}
