// Node's modules. They are looked up while running, so that bundlers see no import to resolve.
import { UnsupportedError } from '@weft/ir-core';

export const USE_WASM = '--iree-hal-target-backends=wasm needs no other tool, and runs anywhere';

export function node() {
  if (!globalThis.process?.getBuiltinModule) {
    throw new UnsupportedError('llvm-cpu needs a C compiler, which only Node can run', undefined, [USE_WASM]);
  }
  return {
    childProcess: process.getBuiltinModule('child_process'),
    crypto: process.getBuiltinModule('crypto'),
    fs: process.getBuiltinModule('fs'),
    os: process.getBuiltinModule('os'),
    path: process.getBuiltinModule('path'),
  };
}
