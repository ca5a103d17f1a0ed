// The C that is linked with a module's kernels. It lives in strings, so that a bundler has no file to lose.
// Each model loads a copy of its own, so the state is static. A function that can fail returns 0 or an `errno`.

import type { Unit } from '@weft/emit-c';
import { FEATURES, type Architecture } from '../toolchain/features.ts';
import { CONFINEMENT } from './confinement.ts';
import { LIFETIME } from './lifetime.ts';
import { MEMORY } from './memory.ts';
import { POOL } from './pool.ts';
import { REPLAY } from './replay.ts';
import { THREADS } from './threads.ts';

const INCLUDED = 'errno fcntl pthread sched signal stdatomic stdbool stdint stdlib string time unistd sys/mman';
const HEADERS = `#define _GNU_SOURCE\n${INCLUDED.replace(/(\S+) ?/g, '#include <$1.h>\n')}`;

const MACROS = String.raw`
#define EXPORT __attribute__((visibility("default")))
#define HIDDEN __attribute__((visibility("hidden")))

#ifdef __x86_64__
#define RELAX() __asm__ volatile("pause")
#else
#define RELAX() __asm__ volatile("yield")
#endif
`;

/** What the tests in `FEATURES` are written in. */
const FEATURE_TESTS: Readonly<Record<Architecture, string>> = {
  x86_64: String.raw`
#include <cpuid.h>

enum { EAX, EBX, ECX, EDX };

static bool cpuid(unsigned leaf, unsigned subleaf, int word, int bit) {
  unsigned words[4];
  return __get_cpuid_count(leaf, subleaf, &words[EAX], &words[EBX], &words[ECX], &words[EDX]) && (words[word] >> bit & 1);
}

/* Wide registers are of use only if the system saves them. macOS begins to save AVX-512's when they are first used. */
#define YMM 0x06
#ifdef __APPLE__
#define ZMM YMM
#else
#define ZMM 0xe6
#endif

static bool saves(unsigned state) {
  unsigned low, high;
  if (!cpuid(1, 0, ECX, 27)) return false;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return (low & state) == state;
}
`,
  aarch64: String.raw`
#ifdef __APPLE__
#include <sys/sysctl.h>

static bool reports(int bit, const char *name) {
  int value = 0;
  return sysctlbyname(name, &value, &(size_t){sizeof value}, NULL, 0) == 0 && value;
}
#else
#include <sys/auxv.h>

static bool reports(int bit, const char *name) { return getauxval(AT_HWCAP) >> bit & 1; }
#endif
`,
};

function featureQuery(architecture: Architecture): string {
  const cases = FEATURES[architecture].map(({ name, test }) => `  if (!strcmp(name, "${name}")) return ${test};\n`);
  return `${FEATURE_TESTS[architecture]}\nEXPORT bool weft_cpu_has(const char *name) {\n${cases.join('')}  return false;\n}\n`;
}

/** The same for every module. It is built for the plainest processor, since it tells whether the kernels can run. */
export function runtimeUnit(architecture: Architecture): Unit {
  const parts = [HEADERS, MACROS, featureQuery(architecture), MEMORY, CONFINEMENT, THREADS, POOL, REPLAY, LIFETIME];
  return { symbol: 'weft_runtime', source: parts.join('') };
}

/** The kernels, by the positions that command tables give. */
export function tableUnit(entries: readonly string[]): Unit {
  const lines = [
    'typedef void Kernel(char *, const unsigned *, int, int, char *, int);',
    '#pragma GCC visibility push(hidden)',
    ...[...new Set(entries)].map((symbol) => `Kernel ${symbol};`),
    'Kernel *const weft_kernels[] = {',
    ...entries.map((symbol) => `  ${symbol},`),
    '  0,\n};\n',
  ];
  return { symbol: 'weft_kernels', source: lines.join('\n') };
}
