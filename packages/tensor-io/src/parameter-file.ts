// Parameter files of either format, and how a command line names them.

import { describeWrongFile, RECOGNISED_BYTES, recogniseFile, toByteSource, WeftError } from '@weft/module-format';
import type { ModuleSource, ParameterProvider, Tensor } from '@weft/module-format';
import { isIrpa, readIrpa, writeIrpa } from './irpa.ts';
import { failure, readRange } from './ranges.ts';
import { isSafetensors, readSafetensors, writeSafetensors } from './safetensors.ts';

/** A format that `writeParameters` can write, named as its extension is. */
export type ParameterFormat = 'safetensors' | 'irpa';

/** Reads the index of a .safetensors or .irpa file, whatever its name. Each tensor is read by range when it is needed. */
export async function readParameters(input: ModuleSource, scope?: string): Promise<ParameterProvider> {
  const source = toByteSource(input);
  const head = await readRange(source, 0, Math.min(source.size, RECOGNISED_BYTES));
  const read = isIrpa(head) ? readIrpa : isSafetensors(head) ? readSafetensors : undefined;
  if (read) return { name: source.name, scope, entries: await read(source) };
  const note =
    recogniseFile(head)?.kind === 'json' ? '\nnote: if it is an index of shards, name each shard instead' : '';
  throw failure(source, describeWrongFile('a .safetensors or .irpa file', head) + note);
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
