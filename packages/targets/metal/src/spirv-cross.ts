// Finds SPIRV-Cross, and has it translate a kernel.
import type { SpirvKernel } from '@weft/emit-spirv';
import { foldersOf, locate, node, runOnFiles, ToolFailure, USE_WASM } from '@weft/host-tools';
import { defineOption, UnsupportedError, type Options } from '@weft/ir-core';

export const translatorFlag = defineOption({
  name: 'iree-metal-spirv-cross',
  kind: 'string',
  default: '',
  help: 'The name or path of the spirv-cross that translates metal-spirv kernels. By default, the one on the path.',
});

export const INSTALL =
  'install SPIRV-Cross 1.3.239 or newer (`brew install spirv-cross`, `apt install spirv-cross`, or the Vulkan SDK), ' +
  `or name one with --${translatorFlag.name}`;

/** It is the first with 64-bit integers and SIMD groups on every platform. */
export const MSL_VERSION = { major: 2, minor: 3 };

/** SPIRV-Cross's name for `main`, which Metal reserves. */
export const ENTRY_POINT = 'main0';

export function findTranslator(options: Options): string {
  node('metal-spirv needs spirv-cross');
  const named = options.get(translatorFlag);
  const usual = ['spirv-cross', ...foldersOf('VULKAN_SDK').map((folder) => `${folder}/bin/spirv-cross`)];
  const [path] = (named ? [named] : usual).flatMap(locate);
  if (path) return path;
  const fault = named
    ? `the translator ${named} was not found`
    : 'metal-spirv needs spirv-cross, and found none on the path';
  throw new UnsupportedError(fault, undefined, [INSTALL, USE_WASM]);
}

/** Gives source in which SPIR-V's binding i is `[[buffer(i)]]`. */
export async function translate(spirvCross: string, { bytes, entry }: SpirvKernel): Promise<string> {
  const flags = [
    ...['--msl', '--msl-version', `${MSL_VERSION.major}0${MSL_VERSION.minor}00`, '--msl-decoration-binding'],
    ...['kernel.spv', '--output', 'kernel.metal'],
  ];
  const source = new TextDecoder().decode(await runOnFiles(spirvCross, flags, { 'kernel.spv': bytes }, 'kernel.metal'));
  checkSignature(source, entry.bindings.length + 1);
  return allowAliasing(source);
}

/**
 * SPIRV-Cross makes the views of one buffer by casting a `void*` to several structs. Metal is C++, whose compiler may then
 * move a load of a word past a store to half of it.
 */
function allowAliasing(source: string): string {
  const writesViews = /(?<!const (volatile )?)device void\*/.test(source);
  return writesViews ? source.replace(/^struct (?=\w+\r?$)/gm, 'struct __attribute__((may_alias)) ') : source;
}

/** No Metal compiler sees the source before it is stored. An old SPIRV-Cross gives each view of a buffer a parameter of its own. */
function checkSignature(source: string, bufferCount: number): void {
  const signature = source.split('\n').find((line) => line.startsWith(`kernel void ${ENTRY_POINT}(`));
  if (!signature) throw new ToolFailure(`its output has no kernel called ${ENTRY_POINT}`);
  const buffers = [...signature.matchAll(/\[\[buffer\((\d+)\)\]\]/g)].map(([, index]) => Number(index));
  if (buffers.length === bufferCount && buffers.toSorted((a, b) => a - b).every((index, at) => index === at)) return;
  throw new ToolFailure(
    `its kernel takes the buffers ${buffers.join(', ')}, and not 0 to ${bufferCount - 1} once each`,
  );
}
