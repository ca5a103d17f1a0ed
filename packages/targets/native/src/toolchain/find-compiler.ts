// Finds the C compilers that can build a shared library for a platform.
import { locate, makeWorkFolder, removeFolder, ToolFailure, USE_WASM, versionedClangs } from '@weft/host-tools';
import { UnsupportedError } from '@weft/ir-core';
import { flagNames, type Request } from '../flags.ts';
import { node } from '../node.ts';
import { CCompiler } from './c-compiler.ts';
import { defines, isPlatformOf, linkFlags, type Platform } from './platform.ts';

/** Needs the C library's headers and a linker, which a compiler may be installed without. */
const TRIAL = '#include <pthread.h>\n#include <stdatomic.h>\npthread_t trial(void) { return pthread_self(); }\n';

/** At least one, best first. Each is tried only when it is asked for. */
export function* findCompilers({ compiler: named, triple }: Request, platform: Platform): Generator<CCompiler> {
  const names = named ? [named] : usualNames(triple, platform);
  const faults: string[] = [];
  const paths = new Set(names.flatMap(locate));
  for (const path of paths) {
    try {
      yield tried(path, triple, platform);
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      faults.push(`${path} does not work: ${error.message}`);
    }
  }
  if (faults.length < paths.size) return;
  const purpose = triple ? ` for ${triple}` : '';
  const fault = named
    ? `the C compiler ${named} ${faults.length > 0 ? `can't build a library${purpose}` : 'was not found'}`
    : `llvm-cpu needs a C compiler, and found no working clang or gcc${purpose} on the path`;
  const advice = `install clang or gcc, or name one with ${flagNames.compiler}`;
  throw new UnsupportedError(fault, undefined, [...faults, advice, USE_WASM]);
}

/** In order of preference. */
function usualNames(triple: string | undefined, { architecture, system }: Platform): string[] {
  const crossing = triple ? [triple, `${architecture}-${system}-${triple.endsWith('-musl') ? 'musl' : 'gnu'}`] : [];
  return ['clang', ...crossing.map((prefix) => `${prefix}-gcc`), 'gcc', 'cc', ...versionedClangs()];
}

/** Given no other, a compiler takes the C library that it finds, and the module would not load where it was meant to. */
function libraryCheck(triple = ''): string {
  if (triple.endsWith('-musl')) return '#ifdef __GLIBC__\n#error its C library is glibc, not musl\n#endif\n';
  return triple.endsWith('-gnu') ? '#ifndef __GLIBC__\n#error its C library is not glibc\n#endif\n' : '';
}

function tried(path: string, triple: string | undefined, platform: Platform): CCompiler {
  let compiler = new CCompiler(path, []);
  let macros = compiler.macros([]);
  if (!defines(macros, '__GNUC__')) throw new ToolFailure('it is neither clang nor gcc');
  if (triple && defines(macros, '__clang__')) {
    compiler = new CCompiler(path, [`--target=${triple}`]);
    macros = compiler.macros([]);
  }
  if (!isPlatformOf(macros, platform)) {
    throw new ToolFailure(`it does not build for ${platform.architecture} ${platform.system}`);
  }
  const folder = makeWorkFolder();
  try {
    const output = node().path.join(folder, 'trial');
    compiler.runNow([...linkFlags(platform), '-fPIC', '-x', 'c', '-', '-o', output], TRIAL + libraryCheck(triple));
  } finally {
    removeFolder(folder);
  }
  return compiler;
}
