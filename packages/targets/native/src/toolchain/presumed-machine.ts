// The machine that the flags describe, where there is neither a C compiler nor a host to ask.
import type { Machine } from '@weft/emit-c';
import { UsageError, type Options } from '@weft/ir-core';
import { flagNames, requestOf } from '../flags.ts';
import type { Architecture } from './features.ts';
import { platformOf } from './platform.ts';

const V2 = ['sse3', 'ssse3', 'sse4.1', 'sse4.2', 'popcnt'];
const V3 = [...V2, 'lzcnt', 'bmi', 'bmi2', 'avx', 'avx2', 'fma', 'f16c'];
const V4 = [...V3, 'avx512f', 'avx512cd', 'avx512dq', 'avx512bw', 'avx512vl'];

/** `host` stands for a common processor of its architecture. */
const PROCESSORS: Readonly<Record<Architecture, Readonly<Record<string, readonly string[]>>>> = {
  x86_64: { host: V3, generic: [], 'x86-64': [], 'x86-64-v2': V2, 'x86-64-v3': V3, 'x86-64-v4': V4 },
  aarch64: { host: ['dotprod'], generic: [] },
};

/** Features are taken as they are given: only a compiler knows which others each implies. */
export function presumedMachine(options: Options): Machine {
  const { cpu = 'host', triple, changes } = requestOf(options);
  const architecture = triple ? platformOf(triple).architecture : 'x86_64';
  const known = PROCESSORS[architecture];
  if (!Object.hasOwn(known, cpu)) {
    const names = Object.keys(known).join(', ');
    throw new UsageError(`without a C compiler, ${flagNames.cpu} takes one of ${names}, not '${cpu}'`);
  }
  const features = new Set(known[cpu]);
  for (const change of changes) features[change.startsWith('+') ? 'add' : 'delete'](change.slice(1));
  return { architecture, features };
}
