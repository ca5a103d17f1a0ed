// Parameter files of either format, and how a command line names them.

import { toByteSource, WeftError } from '@weft/module-format';
import type { ModuleSource, ParameterProvider, Tensor } from '@weft/module-format';
import { isIrpa, readIrpa, writeIrpa } from './irpa.ts';
import { failure, readRange } from './ranges.ts';
import { isSafetensors, readSafetensors, writeSafetensors } from './safetensors.ts';

export type ParameterFormat = 'safetensors' | 'irpa';

/** Files that people take for weights, by how they begin. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/^$/, 'it is empty'],
  [/^GGUF/, 'it is GGUF; iree-convert-parameters makes a .irpa file of it'],
  [/^version https:\/\/git-lfs/, 'it is a Git LFS pointer; fetch the file with `git lfs pull`'],
  [/^PK/, 'it is a zip archive, such as a PyTorch checkpoint; save the weights with the safetensors package'],
  [/^\s*\{\s*"/, 'it is JSON; if that is an index of shards, name each shard instead'],
  [/^\s*<(!doctype|html)/i, 'it is a web page'],
];

/** Reads the index of a .safetensors or .irpa file, whatever its name. Each tensor is read by range when it is needed. */
export async function readParameters(input: ModuleSource, scope?: string): Promise<ParameterProvider> {
  const source = toByteSource(input);
  const head = await readRange(source, 0, Math.min(source.size, 32));
  const read = isIrpa(head) ? readIrpa : isSafetensors(head) ? readSafetensors : undefined;
  if (read) return { name: source.name, scope, entries: await read(source) };
  const [, hint] = LOOKALIKES.find(([start]) => start.test(String.fromCharCode(...head))) ?? [];
  throw failure(source, `not a .safetensors or .irpa file${hint ? `: ${hint}` : ''}`);
}

/** The parts of a parameter file, in order, as `new Blob` takes them. They share the tensors' memory. */
export function writeParameters(format: ParameterFormat, tensors: Iterable<readonly [string, Tensor]>): Uint8Array[] {
  const keys = new Set<string>();
  const listed = [...tensors];
  for (const [key] of listed) if (keys.size === keys.add(key).size) throw new WeftError(`'${key}' is given twice`);
  return format === 'irpa' ? writeIrpa(listed) : writeSafetensors(listed);
}

/** Splits `[scope=]FILE`. A scope holds no slash, so `./a=b.irpa` and a URL with a query are files. */
export function splitScope(text: string): { scope: string | undefined; file: string } {
  const [, scope, file] = /^(?:([^=/\\]*)=)?(.*)$/s.exec(text) as RegExpExecArray;
  return { scope, file };
}
