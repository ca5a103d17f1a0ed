// Node's modules and koffi. They are looked up while running, so that bundlers see no import to resolve.

import { messageOf } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import type * as Koffi from 'koffi';

export function node() {
  if (!globalThis.process?.getBuiltinModule) throw new IncompatibleCodeError('native code runs only in Node');
  return {
    fs: process.getBuiltinModule('fs'),
    net: process.getBuiltinModule('net'),
    os: process.getBuiltinModule('os'),
    path: process.getBuiltinModule('path'),
    workerThreads: process.getBuiltinModule('worker_threads'),
  };
}

export function koffi(): typeof Koffi {
  try {
    return process.getBuiltinModule('module').createRequire(import.meta.url)('koffi') as typeof Koffi;
  } catch (cause) {
    const [reason] = messageOf(cause).split('\n');
    throw new IncompatibleCodeError(`native code needs the package koffi, which did not load: ${reason}`, { cause });
  }
}

export function describeErrno(errno: number): string {
  return process.getBuiltinModule('util').getSystemErrorMap().get(-errno)?.[1] ?? `error ${errno}`;
}
