// Reads a short list of parameters, such as scales, so that those which are constants can decide sizes while compiling.
import { arith } from '@weft/dialect-standard';
import { sliceAxis } from '../ops/slicing.ts';
import { isStatic, range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';

/** Each element of a list of floats, as a tensor of rank 0. That of a constant is a splat. */
export function elementsOf(list: Tensor): Tensor[] {
  const { builder, contents, shape, type } = list;
  if (list.rank !== 1 || !isStatic(shape) || type.kind !== 'float')
    return builder.invalid(`expected a list of floats, but found ${list}`);
  const source = contents.kind === 'stored' ? contents.value.definingOp : undefined;
  const constant = source && arith.constant.match(source)?.value;
  return range(shape[0]).map((at) =>
    constant?.kind === 'dense' ? builder.full([], constant.at(at), type) : sliceAxis(list, 0, at, 1).reshape([]),
  );
}
