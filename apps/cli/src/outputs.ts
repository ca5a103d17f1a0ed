// Sends results where `--output=` says: nowhere, to the terminal, or to .npy, .npz and raw files.

import { resolve } from 'node:path';
import { appendToFile, replaceFile } from '@weft/host-tools/output-files';
import { UsageError } from '@weft/ir-core';
import { type Signature, type Tensor, tensorBytes, type TensorSpec } from '@weft/module-format';
import { formatTensor, writeNpy, writeNpz } from '@weft/tensor-io';
import type { Terminal } from './terminal.ts';

/**
 * Checks the `--output=` values, and gives one for each result. A lone .npz file takes them all.
 * One more may follow for each mutable argument.
 */
export function planOutputs(outputs: readonly string[], signature: Signature): readonly string[] {
  const [resultCount, updateCount] = [signature.outputs.length, mutableInputs(signature).length];
  for (const output of outputs) {
    if (!/^(-?|[@+].+)$/s.test(output))
      throw new UsageError(`--output takes @FILE, +FILE, - or nothing, not '${output}'`);
    if (/^\+.*\.npz$/s.test(output))
      throw new UsageError(`a .npz file cannot be appended to; write @${output.slice(1)}`);
  }
  if (outputs.length === resultCount || outputs.length === resultCount + updateCount) return outputs;
  if (outputs.length === 1 && outputs[0].endsWith('.npz')) return Array<string>(resultCount).fill(outputs[0]);
  const updates = updateCount > 0 ? ` and updates ${updateCount}` : '';
  const counts = `the function returns ${resultCount}${updates}, and there are ${outputs.length}`;
  throw new UsageError(`give one --output for each result, or one .npz file for all: ${counts}`);
}

function mutableInputs({ inputs }: Signature): TensorSpec[] {
  return inputs.filter(({ mutable }) => mutable);
}

/** `results` are followed by the mutable arguments. */
export async function writeOutputs(
  terminal: Terminal,
  outputs: readonly string[],
  results: readonly Tensor[],
  signature: Signature,
  printLimit: number,
): Promise<void> {
  const specs = [...signature.outputs, ...mutableInputs(signature)];
  const archives = new Map<string, Map<string, Tensor>>();
  // Each file is written once, so that `@a.npy +a.npy` replaces it in one step too.
  const files = new Map<string, { path: string; appends: boolean; parts: Uint8Array[] }>();
  for (const [index, output] of outputs.entries()) {
    const [result, path] = [results[index], output.slice(1)];
    if (output === '-') {
      terminal.print(`result[${index}]: hal.buffer_view\n${formatTensor(result, printLimit)}`);
    } else if (path.endsWith('.npz')) {
      const archive = archives.get(path) ?? new Map<string, Tensor>();
      const { name } = specs[index];
      archives.set(path, archive.set(name && !archive.has(name) ? name : `arr_${index}`, result));
    } else if (output !== '') {
      const appends = output.startsWith('+');
      const file = (appends && files.get(resolve(path))) || { path, appends, parts: [] };
      file.parts.push(path.endsWith('.npy') ? writeNpy(result) : tensorBytes(result));
      files.set(resolve(path), file);
    }
  }
  for (const { path, appends, parts } of files.values()) (appends ? appendToFile : replaceFile)(path, parts);
  for (const [path, archive] of archives) replaceFile(path, [await writeNpz(archive)]);
}
