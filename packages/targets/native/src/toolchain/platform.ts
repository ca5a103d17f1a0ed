// The architectures and systems that code can be built for.
import { USE_WASM } from '@weft/host-tools';
import { UnsupportedError } from '@weft/ir-core';
import { node } from '../node.ts';
import type { Architecture } from './features.ts';

export interface Platform {
  readonly architecture: Architecture;
  /** As Node names it. */
  readonly system: 'linux' | 'darwin';
}

const ARCHITECTURES = new Map<string, Architecture>([
  ['x86_64', 'x86_64'],
  ['x64', 'x86_64'],
  ['amd64', 'x86_64'],
  ['aarch64', 'aarch64'],
  ['arm64', 'aarch64'],
]);

export function platformOf(triple: string): Platform {
  const architecture = ARCHITECTURES.get(triple.split('-')[0]);
  const system = /-linux(-gnu|-musl)?$/.test(triple) ? 'linux' : /-(darwin|macos)/.test(triple) ? 'darwin' : undefined;
  if (architecture && system) return { architecture, system };
  const fault = `llvm-cpu builds for x86_64 and aarch64 on Linux and macOS, but not for ${triple}`;
  throw new UnsupportedError(fault, undefined, [USE_WASM]);
}

export function hostTriple(): string {
  const { os } = node();
  return `${ARCHITECTURES.get(os.arch()) ?? os.arch()}-${os.platform()}`;
}

/** Whether a compiler's predefined macros are those of a platform. */
export function isPlatformOf(macros: string, { architecture, system }: Platform): boolean {
  return [`__${architecture}__`, '__LP64__', system === 'linux' ? '__linux__' : '__APPLE__'].every((name) =>
    defines(macros, name),
  );
}

export function defines(macros: string, name: string): boolean {
  return macros.includes(`#define ${name} `);
}

export function linkFlags({ system }: Platform): string[] {
  return system === 'linux' ? ['-shared', '-pthread', '-Wl,-z,noexecstack', '-Wl,-z,now'] : ['-dynamiclib'];
}
