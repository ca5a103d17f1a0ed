// Recognises the loop nests that slide a window over a tensor: convolutions, and the reductions of pooling.
import { matchContraction, type Access, type Contraction, type LoopNest } from '@weft/dialect-linalg';
import { loopsIn } from '@weft/ir-core';

/** The reduction loops that index some axis together with a parallel loop: those over a window's taps. */
export function tapsOf({ iterators }: LoopNest, { map }: Access): number[] {
  const isReduction = (position: number): boolean => iterators[position] === 'reduction';
  return map.results
    .flatMap((result, axis) => (map.positions[axis] < 0 ? [loopsIn(result)] : []))
    .flatMap((loops) => (loops.every(isReduction) ? [] : loops.filter(isReduction)));
}

export interface Convolution extends Contraction {
  /** The position of the input that the window slides over. The other is the filter. */
  readonly image: number;
  readonly taps: readonly number[];
}

export function matchConvolution(nest: LoopNest): Convolution | undefined {
  const image = nest.inputs.length === 2 ? nest.inputs.findIndex((input) => tapsOf(nest, input).length > 0) : -1;
  const contraction = image >= 0 && nest.inputs[1 - image].map.isProjectedPermutation && matchContraction(nest);
  return contraction ? { ...contraction, image, taps: tapsOf(nest, nest.inputs[image]) } : undefined;
}
