// The compiler, with only what ONNX needs. It is imported on demand, so a cached model never loads it.
import { Session, type CompileOptions } from '@weft/compiler';
import { torchPlugin } from '@weft/input-torch';
import { formatDiagnostic, type Plugin } from '@weft/ir-core';
import { wasmPlugin } from '@weft/target-wasm';
import type { Log } from './log.ts';

export { describeOnnx } from '@weft/input-onnx';

/** Whatever the target, `wasm` is there to evaluate constants. */
export function compile(
  bytes: Uint8Array,
  { plugin, flags, log, ...options }: CompileOptions & { plugin?: Plugin; flags: readonly string[]; log: Log },
): Promise<Uint8Array<ArrayBuffer>> {
  return new Session([torchPlugin, wasmPlugin, ...(plugin ? [plugin] : [])], flags).compile(bytes, {
    ...options,
    onDiagnostic: (diagnostic) => diagnostic.severity === 'warning' && log.warn(formatDiagnostic(diagnostic)),
    onPrint: (text) => console.warn(text.trimEnd()),
  });
}
