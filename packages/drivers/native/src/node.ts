// Node's modules and koffi. They are looked up while running, so that bundlers see no import to resolve.

import { loadKoffi } from '@weft/driver-core';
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
  return loadKoffi('native code');
}

export function describeErrno(errno: number): string {
  return process.getBuiltinModule('util').getSystemErrorMap().get(-errno)?.[1] ?? `error ${errno}`;
}
