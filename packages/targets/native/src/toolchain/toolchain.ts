// Turns the flags into a compiler, a machine, and the command lines for both.
import { COMPILER_FLAGS, type Machine } from '@weft/emit-c';
import { UsageError, type Options } from '@weft/ir-core';
import { requestOf, type Request } from '../flags.ts';
import { node } from '../node.ts';
import type { CCompiler } from './c-compiler.ts';
import { featureFlags } from './features.ts';
import { findCompilers } from './find-compiler.ts';
import { hostTriple, linkFlags, platformOf, type Platform } from './platform.ts';
import { describeProcessor } from './processor.ts';

export interface Toolchain {
  readonly compiler: CCompiler;
  /** Changes with the compiler, and with what `native` means to it. */
  readonly identity: string;
  readonly machine: Machine;
  /** What a process must have to run the library: the system, the architecture, and then features. */
  readonly needs: readonly string[];
  readonly kernelFlags: readonly string[];
  /** For code that must run on any processor. */
  readonly runtimeFlags: readonly string[];
  readonly linkFlags: readonly string[];
}

/** Asking a compiler about itself takes 0.1 s, which is longer than the rest of a small build. */
const known = new Map<string, { toolchain: Toolchain; stamp: string }>();

export function toolchainFor(options: Options): Toolchain {
  const request = requestOf(options);
  const { path } = node();
  const key = JSON.stringify([request, process.env.PATH, request.compiler && path.resolve(request.compiler)]);
  const found = known.get(key);
  if (found && found.stamp === stampOf(found.toolchain.compiler)) return found.toolchain;
  const toolchain = setUp(request);
  known.set(key, { toolchain, stamp: stampOf(toolchain.compiler) });
  return toolchain;
}

function stampOf({ path }: CCompiler): string {
  const status = node().fs.statSync(path, { throwIfNoEntry: false });
  return `${path} ${status?.size} ${status?.mtimeMs}`;
}

function setUp(request: Request): Toolchain {
  // An unknown host is refused even when it would build for another.
  const host = platformOf(hostTriple());
  const platform = request.triple ? platformOf(request.triple) : host;
  // An old compiler may not know a processor that a later one on the path does.
  let refusal: UsageError | undefined;
  for (const compiler of findCompilers(request, platform)) {
    try {
      return toolchainOf(compiler, platform, request);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

function toolchainOf(compiler: CCompiler, platform: Platform, request: Request): Toolchain {
  const { machine, flags } = describeProcessor(compiler, platform.architecture, request);
  const sanitiser = request.isSanitised ? ['-fsanitize=address'] : [];
  const common = [...COMPILER_FLAGS, '-fPIC', '-pipe', ...sanitiser];
  const macros = compiler.macros(flags).split('\n').sort();
  return {
    compiler,
    identity: [stampOf(compiler), ...compiler.targetFlags, ...macros].join('\n'),
    machine,
    needs: [platform.system, platform.architecture, ...machine.features, ...(request.isSanitised ? ['asan'] : [])],
    kernelFlags: [...common, ...flags],
    runtimeFlags: [
      ...common,
      ...featureFlags(platform.architecture, []),
      '-pthread',
      ...(request.isSanitised ? ['-DWEFT_SANITIZE'] : []),
    ],
    linkFlags: [...linkFlags(platform), ...sanitiser],
  };
}
