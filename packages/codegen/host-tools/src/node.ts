// Node's modules. They are looked up while running, so that bundlers see no import to resolve.
import { UnsupportedError } from '@weft/ir-core';

/** The last note of every refusal for want of a tool. */
export const USE_WASM = '--iree-hal-target-backends=wasm needs no other tool, and runs anywhere';

/** Outside Node, it refuses with `need`: "llvm-cpu needs a C compiler", say. */
export function node(need = 'this target needs another program') {
  if (!globalThis.process?.getBuiltinModule) {
    throw new UnsupportedError(`${need}, which only Node can run`, undefined, [USE_WASM]);
  }
  return {
    childProcess: process.getBuiltinModule('child_process'),
    crypto: process.getBuiltinModule('crypto'),
    fs: process.getBuiltinModule('fs'),
    os: process.getBuiltinModule('os'),
    path: process.getBuiltinModule('path'),
  };
}
