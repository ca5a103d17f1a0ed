// Reads a short list of parameters, such as scales, so that those which are constants can decide sizes while compiling.
import { arith, tensor as tensorDialect } from '@weft/dialect-standard';
import type { ScalarValue, Value } from '@weft/ir-core';
import { sliceAxis } from '../ops/slicing.ts';
import { isStatic, range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';

/** Exporters often join constant scales for the batch and the channels to computed ones for the image. */
function constantAt({ definingOp }: Value, at: number): ScalarValue | undefined {
  if (!definingOp) return undefined;
  const constant = arith.constant.match(definingOp)?.value;
  if (constant?.kind === 'dense') return constant.at(at);
  let offset = at;
  for (const piece of tensorDialect.concat.match(definingOp)?.inputs ?? []) {
    const [length] = piece.tensorType.shape;
    if (offset < length) return constantAt(piece, offset);
    offset -= length;
  }
  return undefined;
}

/** Each element of a list of floats, as a tensor of rank 0. One that is a constant is a splat. */
export function elementsOf(list: Tensor): Tensor[] {
  const { builder, contents, shape, type } = list;
  if (list.rank !== 1 || !isStatic(shape) || type.kind !== 'float')
    return builder.invalid(`expected a list of floats, but found ${list}`);
  return range(shape[0]).map((at) => {
    const constant = contents.kind === 'stored' ? constantAt(contents.value, at) : undefined;
    return constant === undefined ? sliceAxis(list, 0, at, 1).reshape([]) : builder.full([], constant, type);
  });
}
