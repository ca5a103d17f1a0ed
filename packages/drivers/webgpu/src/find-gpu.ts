// Finds WebGPU's entry point: the host's own, or in Node that of Dawn. Dawn is looked up while running, so that bundlers see no
// import to resolve.

import { messageOf } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';

/** By default timestamps are rounded to about 0.1 ms, against timing attacks by web pages. */
const DAWN_FLAGS = ['disable-dawn-features=timestamp_quantization'];

/** Dawn's devices crash or hang once the entry point that they came from is collected, so each is kept. */
const kept = new Set<GPU>();
let dawn: GPU | undefined;

export function findGpu(given?: GPU): GPU {
  if (given) {
    kept.add(given);
    return given;
  }
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!globalThis.process?.getBuiltinModule) {
    const cause =
      globalThis.isSecureContext === false
        ? 'a page gets it only over HTTPS or from localhost'
        : 'this browser lacks it';
    throw new IncompatibleCodeError(`WebGPU is not available: ${cause}`);
  }
  try {
    // A CommonJS bundle has no `import.meta`.
    const require = process.getBuiltinModule('module').createRequire(import.meta.url ?? __filename);
    return (dawn ??= (require('webgpu') as { create(flags: string[]): GPU }).create(DAWN_FLAGS));
  } catch (cause) {
    const [reason] = messageOf(cause).split('\n');
    const advice = 'run `npm install webgpu@0.6.2`';
    throw new IncompatibleCodeError(`WebGPU in Node needs a package that did not load; ${advice} (${reason})`, {
      cause,
    });
  }
}
