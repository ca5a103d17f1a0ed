// The code of the targets whose kernels are built ahead of time for a GPU: an index, then the images that hold the kernels.
// docs/module-format.md says how each target's are launched.

import { WeftError } from './error.ts';
import { MOST_DISPATCH_ARGUMENTS } from './host-program-form.ts';
import { between, count, decodeJson, fields, flag, listOf, refined, text, type Form } from './json-form.ts';
import { align } from './layout.ts';

/** Every binding starts at a multiple of this many bytes, and may be read up to the next. */
export const GPU_BINDING_ALIGNMENT = 16;

/** Vulkan promises room for this many words of push constants. */
export const MOST_PUSHED_WORDS = 32;

/** A buffer that a build of a kernel takes. */
export interface GpuBinding {
  /** Among the dispatch's bindings. */
  readonly position: number;
  readonly isWritten: boolean;
}

/** One build of a kernel. */
export interface GpuEntry {
  /** What it needs of the device. */
  readonly features: readonly string[];
  /** The position of the image that holds it. */
  readonly image: number;
  readonly entryPoint: string;
  /** In each workgroup. */
  readonly threads: number;
  /** Of a workgroup's shared memory, which the image declares. */
  readonly sharedBytes: number;
  /** Those that it uses, in the order that it takes them. */
  readonly bindings: readonly GpuBinding[];
  readonly scalarCount: number;
}

/** The contents of a GPU target's code segment. */
export interface GpuCode {
  /** For each of the target's kernels, its builds, best first. */
  readonly kernels: readonly (readonly GpuEntry[])[];
  readonly images: readonly Uint8Array[];
}

interface Index {
  readonly kernels: GpuCode['kernels'];
  readonly imageSizes: readonly number[];
}

const LENGTH_BYTES = 4;

/** Where each image starts, and then where the last one's padding ends. */
function placesOf(indexBytes: number, imageSizes: readonly number[]): number[] {
  const places = [align(LENGTH_BYTES + indexBytes)];
  for (const size of imageSizes) places.push(align(places[places.length - 1] + size));
  return places;
}

/** The bytes that `decodeGpuCode` reads. */
export function encodeGpuCode({ kernels, images }: GpuCode): Uint8Array {
  const imageSizes = images.map(({ length }) => length);
  const index = new TextEncoder().encode(JSON.stringify({ kernels, imageSizes } satisfies Index));
  const places = placesOf(index.length, imageSizes);
  const bytes = new Uint8Array(places[images.length]);
  new DataView(bytes.buffer).setUint32(0, index.length, true);
  bytes.set(index, LENGTH_BYTES);
  images.forEach((image, at) => bytes.set(image, places[at]));
  return bytes;
}

/** The images are views of `bytes`. It must hold `kernelCount` kernels. */
export function decodeGpuCode(bytes: Uint8Array, kernelCount: number): GpuCode {
  const indexBytes = bytes.subarray(0, LENGTH_BYTES).reduceRight((length, byte) => length * 256 + byte, 0);
  const json = bytes.subarray(LENGTH_BYTES, LENGTH_BYTES + indexBytes);
  const { kernels, imageSizes } = decodeJson<Index>(json, indexForm(kernelCount), 'the index of its GPU code');
  const places = placesOf(indexBytes, imageSizes);
  if (places[imageSizes.length] > bytes.length) throw new WeftError('the module is damaged: its GPU code is cut off');
  return { kernels, images: imageSizes.map((size, at) => bytes.subarray(places[at], places[at] + size)) };
}

function indexForm(kernelCount: number): Form {
  return refined<Index>(fields({ imageSizes: listOf(count) }), ({ imageSizes }) => {
    const entry = fields({
      features: listOf(text),
      image: between(0, imageSizes.length - 1),
      entryPoint: text,
      threads: between(1),
      sharedBytes: count,
      bindings: listOf(fields({ position: count, isWritten: flag }), 0, MOST_DISPATCH_ARGUMENTS),
      scalarCount: between(0, MOST_DISPATCH_ARGUMENTS),
    });
    return fields({ kernels: listOf(listOf(entry, 1), kernelCount, kernelCount) });
  });
}
