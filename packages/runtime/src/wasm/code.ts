// Chooses the Wasm code that this engine can run, and fits it to shared or unshared memory.

import { messageOf, WeftError } from '@weft/module-format';
import type { DeviceProgram } from '../device.ts';
import { chooseVariant } from '../variants.ts';
import type { PoolExports } from './engine.ts';
import { checkSections, damagedCode, PREAMBLE } from './sections.ts';

const SHARED_FLAG = 2;

const EXPORTS: readonly (keyof PoolExports | 'work' | 'abandon')[] = [
  'replay',
  'step',
  'stop',
  'recover',
  'work',
  'abandon',
];

/** For each feature, an instruction of it that turns one vector into another. */
const PROBES = new Map([
  ['simd', [0xfd, 0x4d]],
  ['relaxed-simd', [0xfd, 0x81, 0x02]],
]);

function isSupported(feature: string): boolean {
  const instruction = PROBES.get(feature);
  if (!instruction) return false;
  const vectorToVector = [1, 6, 1, 0x60, 1, 0x7b, 1, 0x7b];
  const oneFunction = [3, 2, 1, 0];
  const body = [0, 0x20, 0, ...instruction, 0x0b];
  const code = [10, body.length + 2, 1, body.length, ...body];
  return WebAssembly.validate(Uint8Array.from([...PREAMBLE, ...vectorToVector, ...oneFunction, ...code]));
}

/** The best variant that may run here. */
export function chooseCode(variants: DeviceProgram['code'], relaxedSimd: boolean): Uint8Array<ArrayBuffer> {
  const has = (feature: string) => (relaxedSimd || feature !== 'relaxed-simd') && isSupported(feature);
  return chooseVariant(variants, 'WebAssembly', has);
}

/** Compiles code, whose only import is its memory, to take that memory shared or not. */
export async function compileCode(code: Uint8Array<ArrayBuffer>, shared: boolean): Promise<WebAssembly.Module> {
  const flags = checkSections(code);
  const module = await WebAssembly.compile(shared ? code.with(flags, code[flags] | SHARED_FLAG) : code).catch(
    (cause: unknown) => {
      throw new WeftError(`this engine cannot compile the module's WebAssembly: ${messageOf(cause)}`, { cause });
    },
  );
  const exported = WebAssembly.Module.exports(module);
  const missing = EXPORTS.find((wanted) => !exported.some(({ name, kind }) => name === wanted && kind === 'function'));
  if (missing) throw damagedCode(`lacks the function ${missing}`);
  return module;
}
