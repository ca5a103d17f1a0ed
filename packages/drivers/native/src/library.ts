// Loads a module's shared library, unless this machine can't run it. docs/native.md describes what it exports.

import { messageOf, WeftError, type CodeVariant } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import type { LibraryHandle } from 'koffi';
import { koffi, node } from './node.ts';

/** Each load has a state of its own. A function that can fail returns 0 or an `errno`. */
export interface Library {
  readonly isSanitised: boolean;
  open(threads: number): number;
  reserve(end: number): number;
  write(address: number, bytes: Uint8Array, size: number): void;
  read(address: number, bytes: Uint8Array, size: number): void;
  replay(table: Uint32Array, words: number): void;
  /** Gives a descriptor that becomes readable after each table that is handed over, or a negated `errno`. */
  startDeputy(): number;
  handOver(table: Uint32Array, words: number): number;
  isBusy(): boolean;
  interrupt(): void;
  finish(): void;
  /** Lets the process end while a table runs. */
  abandon(): void;
  /** Ends the threads, frees the memory and unloads the code. */
  close(): void;
}

const ARCHITECTURES: Readonly<Record<string, string | undefined>> = { x64: 'x86_64', arm64: 'aarch64' };

const SANITISED = 'asan';

const REMEDY = 'compile it again on this machine, or name this one with the --iree-llvmcpu-target flags';

/** The first of the variants that this machine can run. The last needs least, so its refusal is the one to give. */
export function openLibrary(variants: readonly CodeVariant[]): Library {
  let refusal = new WeftError('the module is damaged: it has no native code');
  for (const variant of variants) {
    try {
      return openVariant(variant);
    } catch (error) {
      if (!(error instanceof IncompatibleCodeError)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** A variant's features are its system, its architecture, and then what it needs of the processor and the process. */
function openVariant({ features, bytes }: CodeVariant): Library {
  const [system, architecture, ...needs] = features;
  const { os } = node();
  const [built, here] = [`${architecture} ${system}`, `${ARCHITECTURES[os.arch()] ?? os.arch()} ${os.platform()}`];
  if (built !== here)
    throw new IncompatibleCodeError(`the native code is for ${built}, but this is ${here}; ${REMEDY}`);
  const isSanitised = needs.includes(SANITISED);
  if (isSanitised) requireSanitiser();

  // Only the kernels use the features, so loading the library and asking it are safe on any processor.
  const handle = loadPrivately(bytes);
  try {
    const has = handle.func('bool weft_cpu_has(const char *)');
    const missing = needs.filter((feature) => feature !== SANITISED && !has(feature));
    if (missing.length === 0) return bind(handle, isSanitised);
    throw new IncompatibleCodeError(`the native code needs ${missing.join(', ')}, which this CPU lacks; ${REMEDY}`);
  } catch (error) {
    handle.unload();
    throw error;
  }
}

/** The sanitiser ends a process that did not start with it. */
function requireSanitiser(): void {
  const program = koffi().load(null);
  try {
    program.symbol('__asan_init');
  } catch {
    throw new IncompatibleCodeError(
      'the native code was built with AddressSanitizer, so Node must preload that library',
    );
  }
}

/** The system loads only files. No other user can reach this one, and it is gone once it is mapped. */
function loadPrivately(bytes: Uint8Array): LibraryHandle {
  const [{ fs, os, path }, { load }] = [node(), koffi()];
  let folder: string | undefined;
  try {
    folder = fs.mkdtempSync(path.resolve(os.tmpdir(), 'weft-'));
    const file = path.join(folder, 'kernels.so');
    fs.writeFileSync(file, bytes, { mode: 0o700, flag: 'wx' });
    return load(file);
  } catch (cause) {
    // These are what the loaders of glibc, musl and macOS say of a file system that is mounted noexec.
    const isForbidden = /failed to map segment|not permitted|mmap\(/.test(messageOf(cause));
    const advice = isForbidden || !folder ? '; set TMPDIR to a writable folder that is not mounted noexec' : '';
    const message = `cannot load the native code from ${os.tmpdir()} (${messageOf(cause)})${advice}`;
    throw new IncompatibleCodeError(message, { cause });
  } finally {
    if (folder) fs.rmSync(folder, { recursive: true, force: true });
  }
}

function bind(handle: LibraryHandle, isSanitised: boolean): Library {
  const close = handle.func('void weft_close()');
  return {
    isSanitised,
    open: handle.func('int weft_open(int)'),
    reserve: handle.func('int weft_reserve(size_t)'),
    write: handle.func('void weft_write(size_t, const void *, size_t)'),
    read: handle.func('void weft_read(size_t, void *, size_t)'),
    replay: handle.func('void weft_replay(const void *, size_t)'),
    startDeputy: handle.func('int weft_start_deputy()'),
    handOver: handle.func('int weft_hand_over(const void *, size_t)'),
    isBusy: handle.func('bool weft_is_busy()'),
    interrupt: handle.func('void weft_interrupt()'),
    finish: handle.func('void weft_finish()'),
    abandon: handle.func('void weft_abandon()'),
    close() {
      close();
      handle.unload();
    },
  };
}
