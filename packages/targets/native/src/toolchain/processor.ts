// Asks the compiler what the processor that the flags name can do.
import type { Machine } from '@weft/emit-c';
import { ToolFailure } from '@weft/host-tools';
import { UsageError } from '@weft/ir-core';
import { flagNames, type Request } from '../flags.ts';
import type { CCompiler } from './c-compiler.ts';
import { featureFlags, FEATURES, type Architecture } from './features.ts';
import { defines, hostTriple } from './platform.ts';

export interface Processor {
  readonly machine: Machine;
  /** For compiling kernels. */
  readonly flags: readonly string[];
}

/** The compilers' names for features that LLVM, and so IREE, calls otherwise. */
const SPELLINGS = new Map([
  ['neon', 'simd'],
  ['fp-armv8', 'fp'],
  ['fullfp16', 'fp16'],
]);

/** LLVM lists these among a processor's features, but the compilers have no switch for them. */
const WITHOUT_SWITCH = /^\+(64bit|cmov|cx8|x87|nopl|evex512|reserve-x18|v[89](\.\d)?a)$/;

export function describeProcessor(compiler: CCompiler, architecture: Architecture, request: Request): Processor {
  const isHost = hostTriple().startsWith(`${architecture}-`);
  const { cpu = isHost ? 'host' : 'generic', hasHostFeatures, changes } = request;
  if (!isHost && (cpu === 'host' || hasHostFeatures)) {
    throw new UsageError(`the host is ${hostTriple()}, so its processor is no ${architecture}; name another`);
  }
  const featuresUnder = (flags: readonly string[], culprit: string): string[] => {
    try {
      const macros = compiler.macros(flags);
      return FEATURES[architecture].filter(({ macro }) => defines(macros, macro)).map(({ name }) => name);
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      throw new UsageError(`${compiler.path} does not take ${culprit}: ${error.message.split('\n')[0]}`);
    }
  };

  const own = featuresUnder(cpuFlags(architecture, cpu), `${flagNames.cpu}=${cpu}`);
  const base = hasHostFeatures ? featuresUnder(cpuFlags(architecture, 'host'), `${flagNames.features}=host`) : own;
  const changed =
    changes.length > 0
      ? featuresUnder(changeFlags(architecture, base, changes), `${flagNames.features}=${changes}`)
      : base;
  const flags = [...featureFlags(architecture, changed), ...tuningFlags(compiler, architecture, cpu)];
  // One feature may bring another, as AVX-512 brings FMA.
  return { machine: { architecture, features: new Set(featuresUnder(flags, `${flagNames.cpu}=${cpu}`)) }, flags };
}

/** Kernels come unrolled, and in an order that fits the registers. These keep each compiler from undoing that. */
function tuningFlags(compiler: CCompiler, architecture: Architecture, cpu: string): string[] {
  // The levels of x86-64 are no processors, so there is nothing to tune for.
  const tune = `-mtune=${/^x86-64/.test(cpu) ? 'generic' : cpu === 'host' ? 'native' : cpu}`;
  // clang's scheduler moves all of a tile's splats ahead of its products, which spills sums and can halve the speed.
  if (defines(compiler.macros([]), '__clang__')) return [tune, '-fno-unroll-loops', '-mllvm', '-enable-misched=false'];
  // Tuned for Zen, gcc keeps pointers in vector registers, and fetching them takes 4% of the multipliers' time.
  const forAnyX86 = ['-mtune=generic', '-mno-avx256-split-unaligned-load', '-mno-avx256-split-unaligned-store'];
  return architecture === 'x86_64' ? forAnyX86 : [tune];
}

function cpuFlags(architecture: Architecture, cpu: string): string[] {
  if (cpu === 'generic') return featureFlags(architecture, []);
  return [`${architecture === 'x86_64' ? '-march' : '-mcpu'}=${cpu === 'host' ? 'native' : cpu}`];
}

/** The compiler knows which features need which. */
function changeFlags(architecture: Architecture, base: readonly string[], changes: readonly string[]): string[] {
  const flags = featureFlags(architecture, base);
  const spelt = (off: string) =>
    changes
      .filter((change) => !WITHOUT_SWITCH.test(change))
      .map((change) => (change[0] === '-' ? off : '') + (SPELLINGS.get(change.slice(1)) ?? change.slice(1)));
  if (architecture === 'x86_64') return [...flags, ...spelt('no-').map((name) => `-m${name}`)];
  return [[...flags, ...spelt('no')].join('+')];
}
