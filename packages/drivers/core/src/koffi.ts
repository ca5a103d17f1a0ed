// Loads koffi, and a GPU's library through it. It is looked up while running, so that bundlers see no import to resolve.

import { messageOf } from '@weft/module-format';
import { INSTALL_KOFFI, koffiPackages } from '@weft/module-format/internal';
import { IncompatibleCodeError } from '@weft/runtime';
import type * as Koffi from 'koffi';

/** Calls run on a stack of koffi's. A GPU's compiler recurses, and is written for that of a Linux thread, which is this. */
const STACK_BYTES = 8 << 20;

const RTLD_LAZY = 1;

let loaded: typeof Koffi | undefined;

/** `subject` is what needs it, for messages: "native code", say. */
export function loadKoffi(subject: string): typeof Koffi {
  if (!globalThis.process?.getBuiltinModule) throw new IncompatibleCodeError(`${subject} runs only in Node`);
  try {
    // A CommonJS bundle has no `import.meta`. esbuild warns of that unless it stands in a `try`.
    const require = process.getBuiltinModule('module').createRequire(import.meta.url ?? __filename);
    return (loaded ??= withStack(requireKoffi(require)));
  } catch (cause) {
    const [reason] = messageOf(cause).split('\n');
    const message = `${subject} needs the package koffi, which did not load; ${INSTALL_KOFFI} (${reason})`;
    throw new IncompatibleCodeError(message, { cause });
  }
}

function requireKoffi(require: NodeJS.Require): typeof Koffi {
  const [prebuilt, own] = koffiPackages(process);
  try {
    return require(prebuilt);
  } catch {
    return require(own);
  }
}

function withStack(koffi: typeof Koffi): typeof Koffi {
  try {
    koffi.config({ sync_stack_size: Math.max(STACK_BYTES, koffi.config().sync_stack_size ?? 0) });
  } catch {
    // The application has used koffi already, and its settings stand.
  }
  return koffi;
}

/**
 * Loads a library until the process ends. koffi alone would unload it when this thread does, under the threads that the
 * library has started.
 */
export function loadForGood(koffi: typeof Koffi, path: string): Koffi.LibraryHandle {
  const library = koffi.load(path);
  if (process.platform === 'win32') koffi.load('kernel32.dll').func('void *LoadLibraryW(str16)')(path);
  else koffi.load(null).func('void *dlopen(const char *, int)')(path, RTLD_LAZY);
  return library;
}

/** The 64 bits that a function writes through the parameter that follows `values`. */
export function handleFrom<Values extends unknown[]>(
  call: (...values: NoInfer<[...Values, BigUint64Array]>) => unknown,
  ...values: Values
): bigint {
  const handle = new BigUint64Array(1);
  call(...values, handle);
  return handle[0];
}

/** The C string that the bytes start with. */
export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).split('\0', 1)[0];
}
