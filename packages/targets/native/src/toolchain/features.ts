// The processor features that kernels may be built with. The compiler is given these and no others, so a module needs
// exactly what it records, and its library can test for each.

import type { Machine } from '@weft/emit-c';

export type Architecture = Machine['architecture'];

export interface Feature {
  /** LLVM's name, which is also that of the compilers' flag. */
  readonly name: string;
  /** What a compiler defines if it may use the feature. */
  readonly macro: string;
  /** A C expression for whether the running processor has it. */
  readonly test: string;
}

function x86(name: string, test: string): Feature {
  return { name, macro: `__${name.toUpperCase().replace('.', '_')}__`, test };
}

export const FEATURES: Readonly<Record<Architecture, readonly Feature[]>> = {
  x86_64: [
    x86('sse3', 'cpuid(1, 0, ECX, 0)'),
    x86('ssse3', 'cpuid(1, 0, ECX, 9)'),
    x86('sse4.1', 'cpuid(1, 0, ECX, 19)'),
    x86('sse4.2', 'cpuid(1, 0, ECX, 20)'),
    x86('popcnt', 'cpuid(1, 0, ECX, 23)'),
    x86('lzcnt', 'cpuid(0x80000001, 0, ECX, 5)'),
    x86('bmi', 'cpuid(7, 0, EBX, 3)'),
    x86('bmi2', 'cpuid(7, 0, EBX, 8)'),
    x86('avx', 'saves(YMM) && cpuid(1, 0, ECX, 28)'),
    x86('avx2', 'saves(YMM) && cpuid(7, 0, EBX, 5)'),
    x86('fma', 'saves(YMM) && cpuid(1, 0, ECX, 12)'),
    x86('f16c', 'saves(YMM) && cpuid(1, 0, ECX, 29)'),
    x86('avxvnni', 'saves(YMM) && cpuid(7, 1, EAX, 4)'),
    x86('avx512f', 'saves(ZMM) && cpuid(7, 0, EBX, 16)'),
    x86('avx512cd', 'saves(ZMM) && cpuid(7, 0, EBX, 28)'),
    x86('avx512dq', 'saves(ZMM) && cpuid(7, 0, EBX, 17)'),
    x86('avx512bw', 'saves(ZMM) && cpuid(7, 0, EBX, 30)'),
    x86('avx512vl', 'saves(ZMM) && cpuid(7, 0, EBX, 31)'),
    x86('avx512vnni', 'saves(ZMM) && cpuid(7, 0, ECX, 11)'),
  ],
  aarch64: [{ name: 'dotprod', macro: '__ARM_FEATURE_DOTPROD', test: 'reports(20, "hw.optional.arm.FEAT_DotProd")' }],
};

/** Flags that allow these features and nothing more, whatever the compiler's own default is. */
export function featureFlags(architecture: Architecture, features: Iterable<string>): string[] {
  if (architecture === 'x86_64') return ['-march=x86-64', ...[...features].map((name) => `-m${name}`)];
  // gcc's header-free builtins for dot products ask for the version that brought them.
  return [new Set(features).has('dotprod') ? '-march=armv8.2-a+dotprod' : '-march=armv8-a'];
}
