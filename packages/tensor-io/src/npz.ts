// NumPy's .npz format: a ZIP archive of .npy files.

import { WeftError, type Tensor } from '@weft/module-format';
import { inContext } from './context.ts';
import { readNpy, writeNpy } from './npy.ts';
import { readZip, writeZip } from './zip.ts';

/** The arrays of a .npz file by name, in the order in which they were saved. */
export async function readNpz(bytes: Uint8Array): Promise<Map<string, Tensor>> {
  const tensors = new Map<string, Tensor>();
  for await (const [path, contents] of readZip(bytes)) {
    const name = path.replace(/\.npy$/, '');
    if (tensors.has(name)) throw new WeftError(`the archive holds '${name}' twice`);
    tensors.set(name, await inContext(`'${path}'`, () => readNpy(contents)));
  }
  return tensors;
}

/** Named tensors as `numpy.savez` saves them or, with `compress`, as `numpy.savez_compressed` does. */
export function writeNpz(
  tensors: Iterable<readonly [string, Tensor]>,
  { compress = false } = {},
): Promise<Uint8Array<ArrayBuffer>> {
  return writeZip(new Map(Array.from(tensors, ([name, tensor]) => [`${name}.npy`, writeNpy(tensor)])), compress);
}
