// For tests that need a C compiler, or another processor than the host's.
import type { Machine } from '@weft/emit-c';
import { locate, versionedClangs } from '@weft/host-tools';
import { Options, UnsupportedError } from '@weft/ir-core';
import { flagNames, nativeOptions } from './flags.ts';
import { hostTriple } from './toolchain/platform.ts';
import { toolchainFor, type Toolchain } from './toolchain/toolchain.ts';

interface Skipping {
  skip(reason: string): void;
}

/** Between them, these take every family's tiles and every entry of the emitter's tables. */
const MACHINES = {
  avx512: ['x86_64', 'x86-64-v4', '+avx512vnni'],
  avxvnni: ['x86_64', 'x86-64-v3', '+avxvnni'],
  avx2: ['x86_64', 'x86-64-v3'],
  avx: ['x86_64', 'x86-64-v2', '+avx'],
  sse4: ['x86_64', 'x86-64-v2'],
  sse2: ['x86_64', 'x86-64'],
  dotprod: ['aarch64', 'generic', '+dotprod'],
  neon: ['aarch64', 'generic'],
} satisfies Record<string, [architecture: Machine['architecture'], cpu: string, features?: string]>;

export type MachineName = keyof typeof MACHINES;

const MACHINE_NAMES = Object.keys(MACHINES) as readonly MachineName[];

/** Tests take a sample of the machines, unless `WEFT_MACHINES` is `all` or lists some. Each is then tested in full. */
export function askedMachines(): MachineName[] | undefined {
  return process.env.WEFT_MACHINES?.split(',').flatMap((name) => {
    const named = MACHINE_NAMES.filter((each) => name === each || name === 'all');
    if (named.length > 0) return named;
    throw new Error(`WEFT_MACHINES takes all, or some of ${MACHINE_NAMES.join(', ')}, but not '${name}'`);
  });
}

export const QEMU = 'qemu-aarch64';

const EMULATION = [QEMU, 'aarch64-linux-gnu-gcc'];

/** `gcc` and `clang` stand for whichever of that kind is installed for the machine. */
export function machineFlags(name: MachineName, compiler?: string): string[] {
  const [architecture, cpu, features]: readonly (string | undefined)[] = MACHINES[name];
  const triple = hostTriple().startsWith(`${architecture}-`) ? undefined : `${architecture}-linux-gnu`;
  if (compiler === 'gcc' && triple) compiler = `${triple}-gcc`;
  if (compiler === 'clang' && locate('clang').length === 0) compiler = versionedClangs().at(0) ?? compiler;
  const values = { cpu, features, triple, compiler };
  return (Object.keys(values) as (keyof typeof values)[]).flatMap((key) =>
    values[key] ? `${flagNames[key]}=${values[key]}` : [],
  );
}

export function toolchainOf(flags: readonly string[]): Toolchain {
  const options = new Options(nativeOptions);
  options.setFlags(flags);
  return toolchainFor(options);
}

export function isEmulated({ architecture }: Machine): boolean {
  return !hostTriple().startsWith(`${architecture}-`);
}

/** Why a test that builds with these flags must skip, if it must. In CI it goes on without a compiler, and fails. */
function buildObstacle(flags: readonly string[]): string | undefined {
  try {
    toolchainOf(flags);
    return undefined;
  } catch (error) {
    if (!(error instanceof UnsupportedError) || process.env.CI === 'true') throw error;
    return error.diagnostic.message;
  }
}

/** The same for a test that also runs the code. CI can install an emulator, but can't choose its processor. */
export function runObstacle(flags: readonly string[]): string | undefined {
  const isForX86 = flags.includes(`${flagNames.triple}=x86_64-linux-gnu`);
  const obstacle = isForX86 ? 'this CPU is no x86_64' : (buildObstacle(flags) ?? buildObstacle([]));
  if (obstacle) return obstacle;
  const [{ machine }, { machine: host }] = [flags, []].map(toolchainOf);
  if (!isEmulated(machine)) {
    const missing = [...machine.features].filter((feature) => !host.features.has(feature));
    return missing.length > 0 ? `this CPU lacks ${missing.join(', ')}` : undefined;
  }
  const missing = EMULATION.filter((tool) => locate(tool).length === 0);
  return missing.length > 0 && process.env.CI !== 'true' ? `the PATH has no ${missing.join(' or ')}` : undefined;
}

export function skipWithoutCompiler({ skip }: Skipping, ...flags: readonly string[]): void {
  const obstacle = buildObstacle(flags);
  if (obstacle) skip(obstacle);
}

export function skipUnlessRunnable({ skip }: Skipping, ...flags: readonly string[]): void {
  const obstacle = runObstacle(flags);
  if (obstacle) skip(obstacle);
}
